import pytest

from desktop.exchange.tiled import read_tiled, write_tiled
from desktop.scenario.maps import Label, Map, Spot


@pytest.mark.parametrize("name", ["map.tmx", "map.tmj"])
def test_a_turned_label_comes_back_on_its_hex_at_its_angle(tmp_path, name):
    labels = tuple(
        Label(f"label-{n}", Spot(9, 3 * n), "A long stretch of shoals", angle) for n, angle in ((1, 60), (2, 217.5))
    )
    write_tiled(tmp_path / name, Map(labels=labels))
    assert read_tiled(tmp_path / name).map.labels == labels
