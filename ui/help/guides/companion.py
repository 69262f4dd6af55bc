"""What the companion has beside the impulse rules."""

from ui.help.guide import Guide

GUIDE = Guide(
    page="companion",
    records={
        "#a-turn": "EntryDecision SpeedsDecision Advance MovesDue FormsMoved KeepOnPaper CallSpeeds",
        "#damage": "TakeVolleys SheetMarked OverrideDamage",
        "#damage/explodes": "BlewUp",
        "#fire": "SpendWeapons WeaponsSpent ShotsAddedUp",
        "#the-battle-menu/Change speed": "CallNewSpeed",
        "#the-battle-menu/Take off": "TakeOut",
        "#the-battle-menu/Launch or bring in": "BringIn",
        "#the-battle-menu/End the game": "DeclareResult",
    },
    places={
        "#a-turn": "companion.chart companion.turn_pages.SpeedsPage",
        "#damage": "companion.dictation companion.board",
        "#fire": "companion.ship_page.ShipPage",
        "#the-battle-menu/Undo": "play.companion CompanionScreen._undo_one",
        "rules#reserve-power": "Commands._use_batteries",
    },
)
