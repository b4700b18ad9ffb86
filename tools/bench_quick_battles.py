"""What quick battles come to in the long run: `python -m tools.bench_quick_battles`."""

from statistics import mean

from engine.army_lists import read_army
from engine.battle import Battle, Force, Result, Role, Side, opposite
from engine.dice import KeyedDice
from engine.quick_battle import fight, odds
from engine.troops import Element, Elements

BATTLES = 10_000
MIXED = "3 Cv, 4 Sp, 2 Bw, 1 Ax, 2 Ps"
# The attacker, its contingent, and the defender.
MATCHES = {
    "equal armies": (MIXED, "", MIXED),
    "12 Sp against 10": ("12 Sp", "", "10 Sp"),
    "12 Sp against 8": ("12 Sp", "", "8 Sp"),
    "12 Sp and 3 lent against 12": ("12 Sp", "3 Sp", "12 Sp"),
    "12 Bw against 12 Cv": ("12 Bw", "", "12 Cv"),
    "12 Bw against 12 Bd": ("12 Bw", "", "12 Bd"),
}


def _battle(attacker: str, contingent: str, defender: str) -> Battle:
    attackers = [Force("A1", "", "A", read_army(attacker).elements)]
    if contingent:
        lent = tuple(Element(element.code) for element in read_army(contingent).elements)
        attackers.append(Force("A2", "", "A", lent))
    defenders = (Force("D1", "", "D", read_army(defender).elements),)
    return Battle("bench", 1, "", Side("A", tuple(attackers)), Side("D", defenders))


def _lost(battle: Battle, result: Result, role: Role) -> Elements:
    return tuple(element for force in battle.side(role).forces for element in result.lost.get(force.army, ()))


def main() -> None:
    print(f"{BATTLES} battles each".ljust(30), "odds    won  winner lost  loser lost  general   camp")
    for title, armies in MATCHES.items():
        battle = _battle(*armies)
        results = [fight(battle, KeyedDice(f"{title} {seed}")) for seed in range(BATTLES)]
        beaten = [_lost(battle, result, opposite(result.winner)) for result in results]
        print(
            f"{title:30}{odds(battle):5.0%}{mean(result.winner == 'attacker' for result in results):7.1%}"
            f"{mean(len(_lost(battle, result, result.winner)) for result in results):13.2f}"
            f"{mean(map(len, beaten)):12.2f}"
            f"{mean(any(element.general for element in lost) for lost in beaten):9.1%}"
            f"{mean(opposite(result.winner) in result.camps for result in results):7.1%}"
        )


if __name__ == "__main__":
    main()
