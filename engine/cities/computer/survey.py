"""What things are worth to one nation, in points of the final score."""

from functools import cached_property
from math import pow, sqrt, tanh

from engine.cities import attacks, going, sieges, victory
from engine.cities.board import SEASONS_A_YEAR, Board, above, below, cities_of, refuges
from engine.cities.computer.weights import TUNED, Weights
from engine.cities.position import Position
from engine.mind import Level, Mind
from engine.quick_battle import odds_between
from engine.scenario import FULL_ARMY
from engine.troops import Elements, fielded

# What a quick battle comes to, on average.
PRESTIGE, WINNER_LOSES, LOSER_LOSES = 3.6, 1.5, 5.0

_WHIM: dict[Level, float] = {"easy": 18.0, "normal": 0.3, "hard": 0.02}
"""By how much it may misjudge a choice."""
_CLEAR_LEAD = 8
"""In points."""
_LAST_TURN = 0.05
"""Even an army with no more to do is better kept."""
_LOST_IN_A_YEAR = 3


class Survey:
    def __init__(self, board: Board, position: Position, nation: str, mind: Mind, weights: Weights = TUNED) -> None:
        self.board, self.position, self.nation, self.mind, self.weights = board, position, nation, mind, weights
        self.books = position.nations[nation]
        self.years_left = board.years - board.year(position.turn)
        self.seasons_left = -position.turn % SEASONS_A_YEAR
        """Of this year, after this one."""
        self._attacks: dict[tuple[str, int], float] = {}
        self._losses: dict[tuple[str, float], float] = {}
        self._falls: dict[tuple[str, str], float] = {}

    def whim(self, about: str) -> float:
        return (self.mind.fancies(about, 1)[0] - 0.5) * _WHIM[self.mind.level]

    @cached_property
    def scores(self) -> dict[str, int]:
        return {row.seat: row.score for row in victory.standings(self.board, self.position)}

    @cached_property
    def _best_rival(self) -> int:
        return max(score for nation, score in self.scores.items() if nation != self.nation)

    @cached_property
    def rivalry(self) -> dict[str, float]:
        """What a point of each other nation's is worth, against one of its own. The leader's count most."""
        weights = self.weights
        envy = weights.envy + weights.envy_late * self.position.turn / self.board.length
        behind = {nation: max(0, self._best_rival - score) for nation, score in self.scores.items()}
        return {nation: weights.spite + envy * weights.fading**points for nation, points in behind.items()}

    def gamble(self, chance: float, if_won: float, if_lost: float) -> float:
        """A leader shuns one, and a nation that is behind seeks it."""
        lead = tanh((self.scores[self.nation] - self._best_rival) / _CLEAR_LEAD)
        spread = sqrt(chance * (1 - chance)) * abs(if_won - if_lost)
        return chance * if_won + (1 - chance) * if_lost - self.weights.caution * lead * spread

    @cached_property
    def _recruits(self) -> dict[str, int]:
        return {nation: len(cities_of(self.position, nation)) + 1 for nation in self.position.nations}

    def _army(self, nation: str, strength: float) -> float:
        """It is worth what it can do before winter, and what each winter leaves it able to do."""
        weights = self.weights
        worth = (_LAST_TURN + weights.army_now * self.seasons_left) * pow(strength / FULL_ARMY, weights.army_curve)
        for _ in range(self.years_left):
            strength = min(FULL_ARMY, strength + self._recruits[nation])
            worth += weights.army_next * pow(strength / FULL_ARMY, weights.army_curve)
            strength = max(0, strength - _LOST_IN_A_YEAR)
        return worth

    def loss(self, elements: float, nation: str = "") -> float:
        """What so many would cost its army, or another's."""
        nation = nation or self.nation
        if (nation, elements) not in self._losses:
            now = self.position.nations[nation].strength
            self._losses[nation, elements] = self._army(nation, now) - self._army(nation, max(0, now - elements))
        return self._losses[nation, elements]

    @cached_property
    def _fielded(self) -> dict[str, Elements]:
        return {nation: fielded(books.army) for nation, books in self.position.nations.items()}

    def odds(self, nation: str, foe: str) -> float:
        return odds_between(self._fielded[nation], self._fielded[foe])

    def _share(self, nation: str) -> float:
        return 1 if nation == self.nation else -self.rivalry[nation]

    def _lords_share(self, nation: str) -> float:
        return sum(map(self._share, above(self.position, nation)))

    def homage(self, nation: str, overlord: str) -> float:
        """If one nation, without those below it, were to come under another."""
        gained = self._share(overlord) + self._lords_share(overlord) - self._lords_share(nation)
        service = (overlord == self.nation) - self.weights.servitude * (nation == self.nation)
        points = self.board.figures.tributary_points * len(cities_of(self.position, nation))
        return points * gained + service * (self.weights.vassal + self.weights.vassal_yearly * self.years_left)

    def fall(self, city: str, to: str) -> float:
        """If the city fell to this nation."""
        if (city, to) not in self._falls:
            self._falls[city, to] = self._fall(city, to)
        return self._falls[city, to]

    def _fall(self, city: str, to: str) -> float:
        position, figures, holder = self.position, self.board.figures, self.position.holders[city]
        if self.board.capitals.get(holder) == city:
            freed = figures.tributary_points * sum(len(cities_of(position, one)) for one in below(position, holder))
            return self.homage(holder, to) - freed * (self._share(holder) + self._lords_share(holder))

        def held_by(nation: str) -> float:
            own = figures.city_points + self.weights.income * self.years_left
            return own * self._share(nation) + figures.tributary_points * self._lords_share(nation) if nation else 0

        return held_by(to) - held_by(holder)

    def battle(self, foe: str, city: str, if_won: float, if_lost: float) -> float:
        chance, spite, capital = self.odds(self.nation, foe), self.rivalry[foe], self.board.capitals[self.nation]
        can_retreat = city == capital or refuges(self.board, self.position, self.nation, city)
        won = if_won + PRESTIGE + self.weights.keen * (chance > 0.55)
        won += spite * self.loss(LOSER_LOSES, foe) - self.loss(WINNER_LOSES)
        lost = if_lost - PRESTIGE * spite - self.loss(LOSER_LOSES if can_retreat else FULL_ARMY)
        return self.gamble(chance, won, lost)

    def siege(self, city: str, throws: int) -> float:
        """Of pressing it for up to so many turns, and giving up when it no longer pays."""
        board, position, weights = self.board, self.position, self.weights
        need, fall, holder = sieges.needed(board, position, city), self.fall(city, self.nation), position.holders[city]
        prize = (
            fall + self.loss(FULL_ARMY, holder) * self.rivalry[holder] if sieges.army_inside(position, city) else fall
        )
        toll = 1 if going.is_supplied(board, position, self.nation, city) else 2
        relieved = holder and self.turns_of(holder) and attacks.can_give_battle(board, position, holder, city)
        relief = weights.relief * self.battle(holder, city, fall, 0) if relieved else 0
        value = 0.0
        for throw in reversed(range(min(throws, self.books.strength))):
            failure = self.loss(toll * (throw + 1)) - self.loss(toll * throw)
            onward = max(0, value - weights.turn / 2) * weights.unrelieved
            value = self.gamble(chance_of(need - throw), prize, onward + relief - failure)
        return value

    def attack(self, city: str, throws: int) -> float:
        """Of entering a city that is not open, with so many turns of the year to go."""
        if (city, throws) not in self._attacks:
            position, holder, weights = self.position, self.position.holders[city], self.weights
            if holder == self.nation:
                value = self.rescue(city)
            else:
                value = self.siege(city, throws)
                if holder and attacks.can_give_battle(self.board, position, holder, city):
                    fights = weights.fights_even + 3 * (self.odds(holder, self.nation) - 0.5)
                    fights = min(0.95, max(weights.fights, fights))
                    value += fights * (self.battle(holder, city, self.fall(city, self.nation), 0) - value)
            self._attacks[city, throws] = value
        return self._attacks[city, throws]

    def danger(self, city: str, besieger: str, need: int, throws: int) -> float:
        """Of leaving its own city to a siege. It is below nothing."""
        holds = 1.0
        for throw in range(min(throws, self.position.nations[besieger].strength)):
            holds *= 1 - chance_of(need - throw) * self.weights.pressed**throw
        return (1 - holds) * min(0, self.fall(city, besieger))

    def turns_of(self, nation: str) -> int:
        """Those that it has yet to begin this year."""
        return self.seasons_left + (nation in self.position.waiting[1:])

    def rescue(self, city: str) -> float:
        """Of a relief or a sally, against leaving the siege alone."""
        besieger = self.position.sieges[city].besieger
        need, throws = sieges.needed(self.board, self.position, city), self.turns_of(besieger)
        alone = self.danger(city, besieger, need, throws)
        if self.books.at == city and throws:
            alone -= (1 - (1 - chance_of(need)) ** throws) * self.loss(FULL_ARMY)
        return self.battle(besieger, city, 0, self.fall(city, besieger)) - alone


def chance_of(need: int) -> float:
    return min(1, max(0, (7 - need) / 6))
