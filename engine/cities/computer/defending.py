"""How the computer answers an attack, and where it retreats to."""

from engine.cities.board import at_war, is_besieging, refuges
from engine.cities.computer.survey import Survey, chance_of
from engine.cities.orders import Answer, Retreat
from engine.game import Decision, Order

_FAIR = 0.48


def answer(survey: Survey, decision: Decision) -> Order:
    values = {choice: _value(survey, choice) for choice in decision.choices if isinstance(choice, Answer)}
    return max(values, key=values.__getitem__)


def _value(survey: Survey, choice: Answer) -> float:
    board, position, nation, attack = survey.board, survey.position, survey.nation, survey.position.attack
    assert attack is not None
    city, foe, here, turns = attack.city, attack.attacker, survey.books.at, survey.turns_of(nation)
    army = survey.loss(survey.books.strength)
    zeal = survey.whim(f"battle at {city}") + survey.weights.zeal * (survey.odds(nation, foe) >= _FAIR)
    if attack.kind != "invasion":
        if choice.how == "lift":
            return 0 if refuges(board, position, nation) else -army
        return survey.battle(foe, city, survey.fall(city, nation), 0) + zeal
    if choice.how == "battle":
        value = survey.battle(foe, city, 0, survey.fall(city, foe)) + zeal
        if here != city and is_besieging(position, nation):
            return value - max(0, survey.siege(here, turns))
        return value - survey.weights.turn * (here != city and nation in position.waiting)
    throws = survey.seasons_left + 1
    if choice.how == "stand" and here == city:
        need = board.figures.siege_with_army
        taken = 1 - (1 - chance_of(need)) * (1 - chance_of(need - 1)) ** (throws - 1)
        return survey.danger(city, foe, need, throws) - taken * army - survey.weights.turn * turns / 2
    # Of two refuges, the one nearer the capital.
    nearness = -board.distance(choice.to, board.capitals[nation]) / 100 if choice.to else 0
    return survey.danger(city, foe, board.figures.siege, throws) + nearness


def retreat(survey: Survey, decision: Decision) -> Order:
    """Away from its enemies' armies, and towards its capital."""
    board, position = survey.board, survey.position
    foes = [books.at for foe, books in position.nations.items() if books.at and at_war(position, survey.nation, foe)]

    def safety(way: Retreat) -> int:
        apart = min((board.distance(way.to, city) for city in foes), default=0)
        return apart - board.distance(way.to, board.capitals[survey.nation])

    return max((way for way in decision.choices if isinstance(way, Retreat)), key=safety)
