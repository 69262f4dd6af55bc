"""The boarding rules in the manual."""

from ui.help.guide import Guide

GUIDE = Guide(
    page="boarding",
    records={
        "#the-turn": "TurnBegan PhaseBegan Arrived SetHabits",
        "#the-turn/Each side rolls": "InitiativeDecision ChooseRole InitiativeRolled RolesChosen",
        "#the-turn/Those in shock": "ShockRolled",
        "#moving": "MoveDecision Advance Moved",
        "#moving/A path opens": "DoorMoved",
        "#moving/withdraw": "LeftPlay.disengaged",
        "#attacks": "Attacked",
        "#attacks/Fire is": "FireDecision Fire Lapsed",
        "#attacks/Melee goes": "MeleeDecision Strike MeleeRolled",
        "#attacks/Location": "Struck",
        "#attacks/The wound": "Wounded",
        "#attacks/Dropped weapon": "Rearmed",
        "#attacks/Unconscious": "LeftPlay",
        "#scenarios/@victory-shares": "Ended",
    },
    places={
        "#the-turn": "boarding.strip",
        "#moving": "boarding.move_panel boarding.bridge.Bridge.carry_out",
        "#attacks": "boarding.attack_panel boarding.bridge boarding.roster.SheetPanel",
    },
    words={
        "#moving/@gaits": "^crawl|^walk|^run",
        "#moving/A path opens": "^door|^wall$",
        "#moving/Anybody in a vehicle": "vehicle|^get (in|out)",
        "#moving/withdraw": "withdraw",
        "#attacks/Cover counts": "^cover$",
        "#attacks/@weapons": "^weapons$",
        "#attacks/@fire": "^to hit$",
        "#attacks/Location": "^hit locations$",
        "#attacks/The wound": "damage factor|wounds",
        "#attacks/Penetration": "armour",
        "#attacks/Melee goes": "capability|melee",
    },
    tables={
        "#moving": "gaits functions other-functions",
        "#attacks": """basics fire modifiers weapons armours species other-species locations-humanoid
            locations-many-legged locations-serpentine wound-rolls wound-points wound-effects""",
        "#scenarios": "victory-shares victory-levels",
    },
    other_tables="#attacks",
    quotes={
        "gaits": ("#moving/|Metres in six seconds",),
        "functions": ("#moving/|Seconds", "#moving/two of them"),
        "other-functions": ("#moving/|Seconds",),
        "basics": ("#attacks/2 for each level", "#attacks/The chance is 35"),
        "modifiers": ("#attacks/5 more", "#attacks/5 less", "#attacks/costs 20", "#attacks/10 off"),
        "locations-humanoid": ("#attacks/have sixteen",),
    },
)
