"""A seeded player that tries all that a rule set offers. For the Piston and DBMM tests."""

from copy import deepcopy

import msgspec

from engine.dice import KeyedDice
from engine.game import Choose, Event, Order, Scene


def survives(value, kind):
    assert msgspec.json.decode(msgspec.json.encode(value), type=kind) == value


def play_at_random(game, chance, choose, most_orders):
    """Yields each position. `choose(position, decision, offered)` picks the order to play on with."""
    dice, seats = KeyedDice(str(chance.random())), [seat.name for seat in game.seats]
    position, closed = game.start(seats, dice).position, set()
    orders, events = (msgspec.json.Decoder(game.stored_type(base)) for base in (Order, Event))
    for _ in range(most_orders):
        game.check(position)
        yield position
        if not (decisions := game.awaiting(position)):
            return
        decision, before = chance.choice(decisions), deepcopy(position)
        assert decision.default in decision.choices
        assert decision.key not in closed
        offered = [*decision.choices, *(order for seat in seats for order in game.optional(position, seat))]
        if pick := decision.pick:
            assert not pick.forced
            offered.append(Choose(decision.seat, decision.key, tuple(chance.sample(pick.pool, pick.most))))
        for order in offered:
            game.apply(position, order, dice)
        assert decision.key not in keys(game, game.apply(position, decision.default, dice).position)

        order = choose(position, decision, offered)
        outcome = game.apply(position, order, dice)
        assert position == before
        assert orders.decode(msgspec.json.encode(order)) == order
        assert [events.decode(msgspec.json.encode(event)) for event in outcome.events] == outcome.events
        assert len(outcome.scenes) == sum(isinstance(event, Scene) for event in outcome.events)
        survives(outcome.position, game.position_type)
        closed |= keys(game, position) - keys(game, outcome.position)
        position = outcome.position


def keys(game, position):
    return {decision.key for decision in game.awaiting(position)}
