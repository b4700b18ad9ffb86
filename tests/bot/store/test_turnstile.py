import asyncio

from bot.store.turnstile import Turnstile


async def test_others_wait_for_one_in_a_hurry_but_not_for_those_who_come_later():
    turnstile, through = Turnstile(), []
    first_read, second_read = asyncio.Event(), asyncio.Event()

    async def suggestion(name, read):
        with turnstile.in_a_hurry():
            await read.wait()
            await turnstile.go_through()
            through.append(name)

    async def order():
        await turnstile.go_through()
        through.append("order")

    async def turns():
        for _ in range(30):
            await asyncio.sleep(0)

    async with asyncio.TaskGroup() as group:
        group.create_task(suggestion("first", first_read))
        group.create_task(order())
        await turns()
        group.create_task(suggestion("second", second_read))
        first_read.set()
        await turns()
        second_read.set()
    assert through == ["first", "order", "second"]
