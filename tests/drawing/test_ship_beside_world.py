"""A ship at a world is drawn beside it, and clear of where that world will be later."""

from PySide6.QtCore import QPointF

from shipyard.drawing.maps.star_system import beside_a_world


def test_the_ship_takes_another_corner_if_a_world_is_in_its_usual_one():
    earth = QPointF(100, 100)
    assert beside_a_world(earth, [earth]) == QPointF(84, 116)
    assert beside_a_world(earth, [earth, QPointF(83, 119)]) == QPointF(116, 116)
