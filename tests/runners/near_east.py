"""Plays a near-east case by answering the engine's decisions. It holds no rule of its own."""

import msgspec
import pytest

from engine.battle import ROLES, Result
from engine.game import Done, Fought, GameEnded, Scene
from engine.near_east.events import RevoltSucceeded
from engine.near_east.orders import Ally, Build, Move, Pay, Renounce, Replace, Retreat, Withdraw
from engine.refusal import Refusal
from engine.troops import cheapest
from tests.proving_ground import proving_ground

OPENING_KEYS = {"turn", "armies", "holds", "treasury", "debt", "allies", "wars"}
ORDER_KEYS = {"replace", "build", "ally", "renounce", "round1", "round2", "landing", "withdraw", "retreat"}
SEASON_KEYS = ORDER_KEYS | {"pay", "revolt", "leader", "sea", "first", "battles"}
BATTLE_KEYS = {"winner", "loser", "lost", "camp"}
EXPECT_KEYS = {"armies", "holds", "treasury", "debt", "allies", "over", "score", "winners"}
ROUNDS = {1: "round1", 2: "round2", 3: "landing"}


def only(table, keys):
    assert table.keys() <= keys, f"unknown keys: {sorted(table.keys() - keys)}"


class Script:
    """What a case says of one season. Orders and battles are struck off as they are used."""

    def __init__(self, season):
        only(season, SEASON_KEYS)
        self.given = season
        self.orders = {
            key: [(entry.startswith("!"), *entry.lstrip("!").split()) for entry in season.get(key, ())]
            for key in ORDER_KEYS
        }
        self.battles = list(season.get("battles", ()))
        for battle in self.battles:
            only(battle, BATTLE_KEYS)

    def take(self, key, wanted=lambda *words: True):
        entry = next((entry for entry in self.orders[key] if wanted(*entry[1:])), None)
        if entry:
            self.orders[key].remove(entry)
        return entry

    @property
    def meetings(self):
        """The two main armies of each battle still to come."""
        return [{battle["winner"], battle["loser"]} for battle in self.battles]

    def check_used(self):
        unused = [entry for entries in self.orders.values() for entry in entries if not entry[0]]
        assert not unused, f"never asked for: {unused}"
        assert not self.battles, f"never fought: {self.battles}"


class Run:
    def __init__(self, case, folder):
        only(case, OPENING_KEYS | {"rule", "seasons", "expect"})
        self.game = proving_ground(folder, **{key: case[key] for key in OPENING_KEYS & case.keys()})
        self.scripts = dict(enumerate(map(Script, case.get("seasons", [{}])), case.get("turn", 1)))
        self.names = {army.id: army.name for army in self.game.opening(()).armies.values()}
        self.closed = {}
        self.ending = None
        self.note(self.game.start((), self))

    def throw(self, purpose):
        given = self.scripts[purpose.turn].given if purpose.turn in self.scripts else {}
        subject = purpose.subject.split()[0]
        if purpose.kind == "initiative":
            return 6 if subject == given.get("first", "Red") else 5 - self.seat_number(subject)
        if purpose.kind == "revolt":
            return given.get("revolt", {}).get(subject, 6)
        assert purpose.attempt == 1, f"no case may need a repeated die: {purpose}"
        return given[purpose.kind][self.names.get(subject, subject)]

    def seat_number(self, state):
        return [seat.name for seat in self.game.seats].index(state)

    def note(self, outcome):
        self.position = outcome.position
        scenes = iter(outcome.scenes)
        for event in outcome.events:
            if isinstance(event, Scene):
                scene = next(scenes)
                if event.closes_turn:
                    self.closed[event.turn] = scene
            elif isinstance(event, RevoltSucceeded) and event.army:
                self.names[event.army.id] = "rebels"
            elif isinstance(event, GameEnded):
                self.ending = event

    def give(self, order, refused=False):
        if not refused:
            self.note(self.game.apply(self.position, order, self))
            return
        before = msgspec.json.encode(self.position)
        with pytest.raises(Refusal):
            self.game.apply(self.position, order, self)
        assert msgspec.json.encode(self.position) == before

    def army(self, name, near=None):
        """The army on the map that has this name. Of several 'rebels', the one beside `near`."""
        found = [army for army in self.position.armies.values() if self.names.get(army.id) == name]
        found.sort(key=lambda army: near not in self.game.board.neighbours[army.area])
        return found[0] if found else None

    def play_season(self, turn):
        script = self.scripts[turn]
        while turn not in self.closed:
            decisions = self.game.awaiting(self.position)
            assert decisions, "the game ended before the case did"
            decision = decisions[0]
            getattr(self, f"answer_{decision.kind}")(script, decision)
        script.check_used()

    def answer_losses(self, script, decision):
        self.give(decision.default)

    answer_contingent = answer_losses

    def answer_spend(self, script, decision):
        self.pay(script.given.get("pay", {}))
        while entry := script.take("replace"):
            refused, name, number = entry
            if army := self.army(name):
                self.give(Replace(army.state, army.id, int(number)), refused)
            else:
                assert refused, f"{name} is not on the map"
        while entry := script.take("build"):
            self.give(Build(*entry[1:]), entry[0])
        while entry := script.take("renounce"):
            self.give(Renounce(*entry[1:]), entry[0])
        while entry := script.take("ally"):
            self.ally(*entry)
        for spender in self.game.awaiting(self.position):
            self.give(Done(spender.seat))

    def ally(self, refused, one, other):
        """Both give their word, but after a renunciation only whoever took it back need give it again."""
        words = [Ally(one, other), Ally(other, one)]
        if refused:
            for word in words:
                self.give(word, refused)
            return
        again = [word for word in words if (word.seat, word.other) in self.position.renounced]
        for word in again or words:
            self.give(word)

    def pay(self, payments):
        provinces = self.position.provinces
        for province, talents in payments.items():
            refused = "!" in f"{province}{talents}"
            province, talents = province.lstrip("!"), int(str(talents).lstrip("!"))
            if talents:
                self.give(Pay(provinces[province].holder, province, talents), refused)
        for province, holding in provinces.items():
            unlisted = province not in payments or "!" in str(payments[province])
            if unlisted and holding.debt:
                self.give(Pay(holding.holder, province, holding.debt))

    def answer_move(self, script, decision):
        def is_ours(name, to):
            army = self.army(name, to)
            return army is not None and army.state == decision.seat

        if entry := script.take(ROUNDS[self.position.round], is_ours):
            refused, name, to = entry
            self.give(Move(decision.seat, self.army(name, to).id, to), refused)
        else:
            self.give(Done(decision.seat))

    def fall_back(self, script, decision, key, order):
        while entry := script.take(key, lambda name, to: name == self.names.get(decision.subject)):
            self.give(order(decision.seat, decision.subject, entry[2]), entry[0])
            if not entry[0]:
                return True
        return False

    def answer_stand(self, script, decision):
        if not self.fall_back(script, decision, "withdraw", Withdraw):
            self.give(decision.default)

    def answer_retreat(self, script, decision):
        if not self.fall_back(script, decision, "retreat", Retreat):
            first, *others = (self.game.apply(self.position, way, self).position for way in decision.choices)
            assert all(other == first for other in others), f"no pick given for {decision}"
            self.give(decision.default)

    def here(self, area):
        return {self.names.get(army.id) for army in self.position.armies.values() if army.area == area}

    def answer_main(self, script, decision):
        self.put_forward(script, decision, self.here(decision.subject))

    def answer_send(self, script, decision):
        self.put_forward(script, decision, {"rebels"})

    def put_forward(self, script, decision, opponents):
        """The army that the case names first in a battle with one of these."""
        for two in script.meetings:
            for choice in decision.choices:
                name = self.names.get(choice.army)
                if name in two and two - {name} <= opponents:
                    return self.give(choice)
        return pytest.fail(f"no battle given for {decision}")

    def answer_pair(self, script, decision):
        listed, here = script.meetings, self.here(decision.subject)
        for two in listed:
            for choice in decision.choices:
                paired = {self.names.get(choice.attacker), self.names.get(choice.defender)}
                if two in (paired, here - paired) and here - two in listed:
                    return self.give(choice)
        return pytest.fail(f"no pairing given for {decision}")

    def answer_battle(self, script, decision):
        battle = decision.battle
        forces = {self.names.get(force.army, force.army): force for force in battle.forces}
        roles = {name: role for name, force in forces.items() for role in ROLES if force in battle.side(role).forces}
        mains = {name for name, force in forces.items() if force == battle.side(roles[name]).main}
        assert mains in script.meetings, f"no result given for {mains} in {battle.place}"
        given = script.battles.pop(script.meetings.index(mains))
        lost = {}
        for name, number in given.get("lost", {}).items():
            lost[forces[name].army] = cheapest(forces[name].elements, number)
            assert len(lost[forces[name].army]) == number, f"{name} did not field {number} elements"
        camps = tuple(roles[name] for name in given.get("camp", ()))
        self.give(Fought(battle.key, Result(roles[given["winner"]], lost, camps)))

    def check(self, expect):
        only(expect, EXPECT_KEYS)
        position = self.closed[max(self.scripts)]
        found = {
            "armies": [f"{army.state} {army.area} {army.strength}" for army in position.armies.values()],
            "holds": {name: holding.holder for name, holding in position.provinces.items()},
            "treasury": {name: realm.treasury for name, realm in position.realms.items()},
            "debt": {name: holding.debt for name, holding in position.provinces.items()},
            "over": self.ending is not None,
            "score": {standing.seat: standing.score for standing in self.game.standings(position)},
            "winners": self.ending.winners if self.ending else (),
        }
        for key, wanted in expect.items():
            if key in ("holds", "treasury", "debt"):
                assert {name: found[key][name] for name in wanted} == wanted, key
            elif key == "allies":
                assert sorted(map(sorted, position.alliances)) == sorted(sorted(two.split()) for two in wanted)
            elif key in ("armies", "winners"):
                assert sorted(found[key]) == sorted(wanted), key
            else:
                assert found[key] == wanted, key


def play(case, folder):
    run = Run(case, folder)
    for turn in run.scripts:
        run.play_season(turn)
    run.check(case.get("expect", {}))
