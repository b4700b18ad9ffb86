import asyncio

from bot.store.turnstile import Rank, Turnstile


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


async def test_answers_go_before_new_orders_and_those_before_posts():
    turnstile, through = Turnstile(), []

    async def piece(rank, number):
        await turnstile.go_through(rank)
        through.append((rank, number))

    pieces = [(rank, number) for number in range(3) for rank in reversed(Rank)]
    tasks = [asyncio.create_task(piece(*one)) for one in pieces]
    await asyncio.sleep(0)
    tasks.pop().cancel()
    await asyncio.gather(*tasks)
    assert through == sorted(pieces[:-1])


async def test_there_is_a_lull_only_when_nothing_is_pressing():
    turnstile = Turnstile()
    assert turnstile.lull.is_set()
    await turnstile.go_through()
    assert not turnstile.lull.is_set()
    assert await asyncio.to_thread(turnstile.lull.wait, 30)
    with turnstile.in_a_hurry():
        assert not await asyncio.to_thread(turnstile.lull.wait, 0.01)
    assert await asyncio.to_thread(turnstile.lull.wait, 30)
