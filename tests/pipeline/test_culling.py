"""Face culling."""

import rasterlib as rl


def test_culling_keeps_what_is_counter_clockwise_on_screen():
    a, b, c = (0, 4), (4, 4), (0, 0)
    triangles = rl.Triangles.from_pixels([(a, b, c), (a, c, b), (a, a, b)], 4, 4)
    assert [rl.cull(triangles, mode).tolist() for mode in ("back", "front", None)] == [
        [0],
        [1],
        [0, 1],
    ]
