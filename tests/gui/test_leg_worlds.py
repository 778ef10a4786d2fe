"""These tests choose the worlds at a leg's ends in the window."""


def test_choosing_both_worlds_takes_their_distance(gm):
    gm.new("voyage")
    gm.add_leg("Interplanetary", distance="1,000,000 km", origin="earth")
    assert gm.voyage_editor.plan.rows[0].step.km == 1_000_000
    gm.fill(gm.side("Leg"), "destination", "titan")
    assert gm.voyage_editor.plan.rows[0].step.km > 10**9
    gm.fill(gm.side("Leg"), "distance", "5,000,000 km")
    assert gm.voyage_editor.plan.rows[0].step.km == 5_000_000
