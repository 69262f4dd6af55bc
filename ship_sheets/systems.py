"""The kinds of box on a ship sheet."""

from enum import StrEnum


class System(StrEnum):
    BRIDGE = "bridge"
    FLAG = "flag_bridge"
    AUXILIARY = "auxiliary_control"
    EMERGENCY = "emergency_bridge"
    CREW = "crew"
    FORWARD_HULL = "forward_hull"
    CENTRE_HULL = "centre_hull"
    AFT_HULL = "aft_hull"
    HULL = "hull"
    ARMOUR = "armour"
    CARGO = "cargo"
    LAB = "lab"
    TRANSPORTER = "transporter"
    TRACTOR = "tractor"
    PROBE = "probe"
    SPECIAL_SENSOR = "special_sensor"
    SHUTTLE = "shuttle_bay"
    LANDING_GEAR = "landing_gear"
    TURBO = "turbo"
    BATTERY = "battery"
    REACTOR = "reactor"
    IMPULSE = "impulse"
    LEFT_WARP = "left_warp"
    CENTRE_WARP = "centre_warp"
    RIGHT_WARP = "right_warp"
    ENGINE = "engine"
    SENSOR = "sensor"
    SCANNER = "scanner"
    DAMAGE_CONTROL = "damage_control"
    EXCESS = "excess_damage"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ")


# A small craft's engines do all that a ship's warp engines do.
WARP = (System.LEFT_WARP, System.CENTRE_WARP, System.RIGHT_WARP, System.ENGINE)
CONTROL = (System.BRIDGE, System.FLAG, System.AUXILIARY, System.EMERGENCY)
TRACKS = (System.SENSOR, System.SCANNER, System.DAMAGE_CONTROL)
INTERIOR = tuple(system for system in System if system not in (*TRACKS, System.ARMOUR, System.EXCESS))
