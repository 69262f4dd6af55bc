"""What is the same under every rule set."""

from ui.help.guide import Guide

GUIDE = Guide(
    page="playing",
    records={
        "#undo-dice-and-the-game-master/own dice": "RollDecision EnterDice UseOwnDice Remarked",
        "#undo-dice-and-the-game-master/Game master": """Overridden Remark OverrideDice OverridePosition OverrideDamage
            OverrideRange OverrideWounds OverrideDoor""",
        "#the-timeline": "Branched Reseed",
        "captains#while-the-computer-thinks": "FallBack FellBack",
        "rules#victory": "GoalAdvanced GoalSettled",
        "rules#victory/The battle ends": "Ended",
        "rules#rulings/Conceding": "Concede Conceded",
    },
    places={
        "#undo-dice-and-the-game-master/Undo": "game.Game.undo play.companion CompanionScreen._undo_one",
        "#undo-dice-and-the-game-master/own dice": "battle.referee table_pages.DicePage",
        "#undo-dice-and-the-game-master/Game master": "Game.undo_as_game_master Game.override_roll dice_overrides",
        "#the-timeline": "combat.timeline Game.branch",
        "#hot-seat": "combat.handover",
        "captains#hints": "combat.hints",
    },
    words={
        "#undo-dice-and-the-game-master/Undo": "^undo$",
        "captains#hints": "^hint$",
    },
)
