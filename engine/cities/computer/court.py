"""The computer's dealings with other nations: homage, terms, leave and contingents."""

from engine.cities import sieges, tributaries
from engine.cities.board import above, at_war, below, cities_of, is_besieged, is_besieging
from engine.cities.computer.survey import PRESTIGE, Survey, chance_of
from engine.cities.orders import AcceptHomage, Aid, GiveLeave, OfferHomage, SetTerms
from engine.cities.position import CONTINGENT
from engine.game import Decision, Order
from engine.quick_battle import odds_between
from engine.troops import best, fielded

_HOPELESS = 0.25
"""Its chance in a battle, below which it thinks of submitting."""


def dealing(survey: Survey) -> Order | None:
    """The next thing that it wants to say, if anything."""
    position, nation = survey.position, survey.nation
    for other, to in position.offers:
        if to == nation:
            return AcceptHomage(nation, other, _accepts(survey, other))
        if other == nation and not _submits(survey, to):
            return OfferHomage(nation, to, offered=False)
    for other, books in position.nations.items():
        if books.overlord == nation:
            # A tributary gains more by a city than its overlord does, so one that could win is kept at home.
            consent = survey.scores[other] + survey.board.figures.city_points < survey.scores[nation]
            consent = consent or survey.scores[other] < max(survey.scores.values()) - survey.weights.consent
            if (books.may_attack, books.called) != (consent, True):
                return SetTerms(nation, other, consent)
            if other not in survey.books.leave:
                return GiveLeave(nation, other)
        elif other in survey.books.leave and other not in above(position, nation):
            return GiveLeave(nation, other, given=False)
        if other != nation and (nation, other) not in position.offers and _submits(survey, other):
            return OfferHomage(nation, other)
    return None


def _accepts(survey: Survey, other: str) -> bool:
    """Unless the siege that it would have to give up is worth more."""
    position, city = survey.position, survey.books.at
    if not is_besieging(position, survey.nation) or position.holders[city] != other:
        return True
    return survey.homage(other, survey.nation) >= survey.siege(city, survey.seasons_left + 1)


def _submits(survey: Survey, foe: str) -> bool:
    """To a besieger that it cannot hope to beat, when homage costs less than what the siege would take."""
    board, position, nation = survey.board, survey.position, survey.nation
    city = position.nations[foe].at
    if not is_besieging(position, foe) or position.holders[city] != nation or not survey.turns_of(foe):
        return False
    if tributaries.why_no_homage(board, position, nation, foe) or survey.odds(nation, foe) >= _HOPELESS:
        return False
    chance = chance_of(sieges.needed(board, position, city) + 1 - survey.turns_of(foe))
    at_stake = survey.fall(city, foe) - is_besieged(position, nation) * survey.loss(survey.books.strength)
    if city == board.capitals[nation]:
        # It would come to the same, but for its army and its own tributaries.
        return is_besieged(position, nation) or bool(below(position, nation))
    # An enemy that it cannot fight will come back for another city each year.
    to_come = min(survey.years_left, len(cities_of(position, nation)) - 2) * survey.fall(city, foe)
    return survey.homage(nation, foe) > chance * at_stake + to_come


def aid(survey: Survey, decision: Decision) -> Order:
    """For the prestige of a likely win, and to keep a rival from one."""
    position, nation, attack = survey.position, survey.nation, survey.position.attack
    assert attack is not None
    sent = best([element for element in survey.books.army if not element.general], CONTINGENT)
    holder = position.holders[attack.city]

    def victory_of(winner: str) -> float:
        return -PRESTIGE * survey.rivalry[winner] + (survey.fall(attack.city, winner) if winner != holder else 0)

    def value(choice: Aid) -> float:
        if not (friend := choice.to):
            # It would give up its own attack (K2).
            return survey.weights.turn if nation in position.waiting and not is_besieging(position, nation) else 0
        foe = attack.defender if friend == attack.attacker else attack.attacker
        ours, theirs = (fielded(position.nations[one].army) for one in (friend, foe))
        alone, helped = odds_between(ours, theirs), odds_between(ours, theirs, sent)
        tipped = (helped - alone) * (victory_of(friend) - victory_of(foe))
        cost = survey.loss(survey.weights.contingent) + at_war(position, nation, friend)
        return helped + tipped - cost + survey.whim(f"aid {friend}") / 2

    return max((choice for choice in decision.choices if isinstance(choice, Aid)), key=value)
