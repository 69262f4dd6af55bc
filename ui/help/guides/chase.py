"""The chase rules in the manual."""

from ui.help.guide import Guide

GUIDE = Guide(
    page="chase",
    records={
        "#a-round": "RoundBegan",
        "#a-round/Piloting": "JoinDecision Join Leave Joined StoodBy DeclareDecision Declare Declared DeclaredInSecret",
        "#a-round/Speed": "SpeedRolled RangeSettled",
        "#a-round/Fire, once": "SegmentBegan Fired",
        "#a-round/A ship under fire": "EvadeDecision Evaded",
        "#a-round/Shields are a reaction": "ShieldDecision ShieldsRolled",
        "#a-round/Each reaction": "React SetReactions",
        "#a-round/Torpedoes": "TorpedoStopped ShotLapsed",
        "#damage": "Struck Idled LeftPlay",
        "#damage/@systems": "SystemLost",
        "#many-ships/escapes": "LeftPlay.disengaged",
        "#scenarios": "Arrived",
        "#scenarios/The goals": "GoalAdvanced GoalSettled Ended",
        "#scenarios/The game master": "OverrideRange OverrideDamage",
    },
    places={
        "#a-round": "chase.strip",
        "#a-round/Speed": "chase.helm_panel",
        "#a-round/Fire, once": "chase.guns_panel chase.odds_plot",
        "#many-ships": "chase.join_page",
        "#damage": "chase.roster.SheetPanel",
        "#for-a-game-master": "chase.narrator",
    },
    words={
        "#a-round/Speed": "^speed$|^close|^hold|^flee|fly hard",
        "#a-round/A ship under fire": "maneuver|evade|evasion",
        "#a-round/Shields are a reaction": "shields",
        "#a-round/Each skill use": "^crew$",
        "#a-round/@ranges": "^weapons$",
        "#damage": "^damage$|^hull|ioniz",
    },
    tables={
        "#a-round": "ranges",
        "#damage": "damage systems",
        "#many-ships": "broadsides",
        "#scenarios": "victory-shares victory-levels",
    },
    other_tables="#a-round",
    quotes={
        "damage": ("#damage/|Damage roll D against hull roll H",),
        "systems": ("#damage/drives (it … evasion)",),
        "broadsides": ("#many-ships/+1D damage … for more",),
    },
    copies={"ranges": "Range"},
)
