import asyncio

from bot.maps import marks
from bot.store.database import Database
from bot.studio import Studio


async def test_pictures_wait_for_a_lull_unless_somebody_has_asked_for_them(tmp_path):
    database = await Database.open(tmp_path / "satrap.db")
    studio = Studio(database)
    try:
        async with asyncio.timeout(30):
            with database.turnstile.in_a_hurry():
                patient = [asyncio.create_task(studio.run(queue, marks.star)) for queue in ("posts", "long")]
                star = await studio.run("requests", marks.star)
                finished, _ = await asyncio.wait(patient, timeout=0.1)
                assert not finished
            assert await asyncio.gather(*patient) == [star, star]
    finally:
        studio.close()
        await database.close()
