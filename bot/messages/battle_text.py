"""A battle's briefing and its result, in words."""

from bot.markup import aside, bold, heading
from engine import quick_battle
from engine.battle import COMPULSORY_TERRAIN, ROLES, Battle, Result, Role, opposite
from engine.pitched_battle.plans import Plans
from engine.possessive import possessive
from engine.troops import written
from engine.words import counted, listed

DRAW_RULE = "A draw goes to the defender."
_TITLES = {"land": "Battle in {}", "sea": "Sea battle: {}", "civil war": "Civil war in {}"}


def title(battle: Battle) -> str:
    return _TITLES[battle.kind].format(battle.place)


def name(battle: Battle) -> str:
    return battle.name


def full_title(battle: Battle) -> str:
    """Enough to tell it from another in the same place."""
    return f"{title(battle)}: {battle.attacker.main.name} v {battle.defender.main.name}"


def side_name(battle: Battle, role: Role) -> str:
    side = battle.side(role)
    return f"{possessive(side.main.seat)} rebels" if (battle.kind, role) == ("civil war", "defender") else side.name


def odds(battle: Battle) -> str:
    attacker = round(100 * quick_battle.odds(battle))
    return f"{side_name(battle, 'attacker')} {attacker}%, {side_name(battle, 'defender')} {100 - attacker}%"


def army(battle: Battle, role: Role, commander: str) -> list[str]:
    side = battle.side(role)
    lines = [f"{role.title()}: {bold(side_name(battle, role))}, {commander}"]
    for force in side.forces:
        whose = f" from {force.seat}" if force.seat != side.main.seat == side.name else ""
        part = f"allied contingent{whose}" if force is not side.main else force.army_list
        size = counted(len(force.elements), "element") + (f", {part}" if part else "")
        lines.append(f"{force.name} ({size}): {bold(written(force.elements))}")
        if force.stake:
            lines.append(aside(f"If beaten, {force.stake}."))
    return lines


def ground(battle: Battle, drawn: str = DRAW_RULE) -> str:
    facts = [battle.season.title()] if battle.season else []
    if battle.kind == "sea":
        facts.append("Fought with De Bellis Navalibus; only the winner matters")
    elif battle.terrain:
        facts.append(f"The battlefield: {battle.terrain}")
    elif battle.topography:
        facts.append(f"{battle.topography.title()}, with {COMPULSORY_TERRAIN[battle.topography]}")
    if battle.kind == "civil war":
        facts.append("The rebels choose the terrain")
    return ". ".join([*facts, drawn])


def briefing(battle: Battle, commanders: dict[Role, str]) -> list[str]:
    armies = [line for role in ROLES for line in army(battle, role, commanders[role])]
    return [heading(f"⚔️ {full_title(battle)}"), *armies, ground(battle)]


def losses(battle: Battle, result: Result) -> list[str]:
    lines = []
    for role in (result.winner, opposite(result.winner)) if battle.counts_losses else ():
        for force in battle.side(role).forces:
            lost = result.lost.get(force.army, ())
            camp = ", and the camp" if role in result.camps and force is battle.side(role).main else ""
            toll = f"{len(lost)} ({written(lost)}){camp}" if lost else "only the camp" if camp else "nothing"
            lines.append(f"• {force.name} lost {toll}.")
    return lines + ([f"“{result.note}”"] if result.note else [])


def verdict(battle: Battle, result: Result) -> str:
    winner, loser = bold(side_name(battle, result.winner)), side_name(battle, opposite(result.winner))
    return f"a draw, so {winner} held off {loser}" if result.drawn else f"{winner} beat {loser}"


def outcome(battle: Battle, result: Result, quick: bool, plans: Plans | None = None) -> list[str]:
    dice = f" A quick battle, at odds of {odds(battle)}." if quick else ""
    if plans:
        winner, loser = plans.of(result.winner), plans.of(opposite(result.winner))
        dice = f" A pitched battle: “{winner.name}” against “{loser.name}”."
    # By land, the lines of losses name the armies.
    fleets = "" if battle.counts_losses else f" ({battle.attacker.main.name} v {battle.defender.main.name})"
    return [f"⚔️ {title(battle)}{fleets}: {verdict(battle, result)}.{dice}", *losses(battle, result)]


def own_outcome(battle: Battle, result: Result, seat: str) -> str:
    """In one line, for a state that fought. In a civil war it is the attacker."""
    role = next(role for role in ROLES if seat in battle.side(role).seats)
    foe = "the rebels" if (battle.kind, role) == ("civil war", "attacker") else side_name(battle, opposite(role))
    if result.drawn:
        how = f"you {bold('held off')} {foe}" if role == result.winner else f"you were {bold('held off')} by {foe}"
    else:
        how = f"you {bold('beat')} {foe}" if role == result.winner else f"you were {bold('beaten')} by {foe}"
    own = [force for force in battle.side(role).forces if force.seat == seat]
    lost = sum(len(result.lost.get(force.army, ())) for force in own)
    toll = [counted(lost, "element")] if lost else []
    toll += ["your camp"] if role in result.camps and battle.side(role).main in own else []
    return f"⚔️ {title(battle)}: {how}{f', and lost {listed(toll)}' if toll and battle.counts_losses else ''}."
