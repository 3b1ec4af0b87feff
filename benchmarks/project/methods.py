"""Correct renderers that differ from the worked solution, as patches to it.

A patch is (file, old text, new text). With no old text, the new text goes at the end of the file,
where a definition replaces an earlier one. Each program changes many methods at once.
"""

BRESENHAM = """
def line_pixels(a, b):
    (x, y), (x1, y1) = map(int, a), map(int, b)
    dx, dy, sx, sy = abs(x1 - x), -abs(y1 - y), 1 if x < x1 else -1, 1 if y < y1 else -1
    pixels, error = [(x, y)], dx + dy
    while (x, y) != (x1, y1):
        twice = 2 * error
        if twice >= dy:
            error, x = error + dy, x + sx
        if twice <= dx:
            error, y = error + dx, y + sy
        pixels.append((x, y))
    return np.array(pixels)
"""
SCANLINES = """
def covered_pixels(corners):
    xs, ys = [], []
    top, bottom = np.ceil(np.sort(corners[:, 1])[[0, 2]] - 0.5).astype(int)
    for y in range(top, bottom):
        crossings = []
        for i in range(3):
            (x0, y0), (x1, y1) = sorted(corners[[i, i - 1]].tolist(), key=lambda p: p[1])
            if y0 <= y + 0.5 < y1:
                crossings.append(x0 + (y + 0.5 - y0) * (x1 - x0) / (y1 - y0))
        row = range(int(np.ceil(min(crossings) - 0.5)), int(np.ceil(max(crossings) - 0.5)))
        xs += row
        ys += [y] * len(row)
    return np.array(xs, int), np.array(ys, int)
"""
PIXEL_LOOP = """
SIZE = [0, 0]
def covered_pixels(corners):
    a, b, c = corners
    if edge(a, b, c) < 0:
        b, c = c, b
    left, top = np.clip(np.floor(corners.min(axis=0)), 0, SIZE).astype(int)
    right, bottom = np.clip(np.ceil(corners.max(axis=0)), 0, SIZE).astype(int)
    found = []
    for y in range(top, bottom):
        for x in range(left, right):
            sides = [(edge(p, q, (x + 0.5, y + 0.5)), p, q) for p, q in ((a, b), (b, c), (c, a))]
            if all(e > 0 or (e == 0 and is_top_left(p, q)) for e, p, q in sides):
                found.append((x, y))
    return np.array(found, int).reshape(-1, 2).T
"""
GAMMA = """
def srgb_to_linear(encoded):
    return encoded**2.2
def linear_to_srgb(light):
    return light ** (1 / 2.2)
"""
ROTATED_GRID = """
def downsample(light, factor):
    return sum(light[y::4, x::4] for x, y in [(1, 0), (3, 1), (0, 2), (2, 3)]) / 4
"""
SKY_BY_DIRECTION = """
def draw_skybox(fb, uniforms, state):
    from .textures import bilinear, decode
    y, x = np.nonzero(fb.stencil == (state.stencil_equal or 0))
    ndc = np.column_stack([(2 * x + 1) / fb.width - 1, 1 - (2 * y + 1) / fb.height, 0 * x])
    rays = transform(np.linalg.inv(uniforms.projection), ndc)[:, :3] @ uniforms.view[:3, :3]
    side = (rays @ SKYBOX_VIEWS[:, 0].T).argmax(axis=1)
    for i, (image, (ahead, up)) in enumerate(zip(uniforms.scene.skybox, SKYBOX_VIEWS)):
        d = rays[side == i]
        uv = np.column_stack([d @ np.cross(ahead, up), d @ up]) / (d @ ahead)[:, None] / 2 + 0.5
        fb.colour[y[side == i], x[side == i]] = bilinear(decode(image), uv, "clamp")[:, :3]
"""
MIRROR_BY_TEXTURE = """
def draw_mirror(fb, mirror, uniforms, draw_others):
    from .shaders import fragment_shader
    from .textures import bilinear
    plane = plane_of(mirror)
    reflected = replace(uniforms, view=uniforms.view @ reflection_matrix(plane))
    clip_plane = plane @ np.linalg.inv(reflected.projection @ reflected.view)
    other = Framebuffer(fb.width, fb.height, uniforms.scene.background)
    state = State(mirrored=True, clip_plane=clip_plane)
    draw_others.func(other, draw_others.args[1], reflected, state)
    own, share = fragment_shader(mirror.material, uniforms), mirror.material.reflectivity
    def fragment(f):
        clip = transform(uniforms.projection @ uniforms.view, f.varying("position"))
        colour = own(f)
        seen = bilinear(other.colour, clip[:, :2] / clip[:, 3:] / 2 + 0.5, "clamp")
        colour[:, :3] += share * (seen - colour[:, :3])
        return colour
    draw(fb, mirror.mesh, vertex_shader(mirror, uniforms), fragment, State())
"""
PIXEL_TANGENTS = """(p1, p2), (t1, t2) = f.derivatives("position"), f.derivatives("uv")
        area = np.sign(t1[:, :1] * t2[:, 1:] - t2[:, :1] * t1[:, 1:])
        t, b = p1 * t2[:, 1:] - p2 * t1[:, 1:], p2 * t1[:, :1] - p1 * t2[:, :1]
        normal = mapped_normal(normal, area * t, area * b, texel)"""
BIAS = "position + texel * (2 * normal + to_light)"
STEPS = "right, below = replace(self, x=self.x + 1), replace(self, y=self.y + 1)\n"

PROGRAMS = {
    "first": {
        "Bresenham's lines": [("lines", "", BRESENHAM)],
        "scanline filling": [("raster", "", SCANLINES)],
        "no snapping": [
            ("raster", "np.rint(coordinates * _SUBPIXELS) / _SUBPIXELS", "coordinates")
        ],
        "derivatives from 2 × 2 quads": [
            ("raster", STEPS, f"self = replace(self, x=self.x & ~1, y=self.y & ~1); {STEPS}")
        ],
        "gamma 2.2": [("textures", "", GAMMA)],
        "four samples on a rotated grid": [
            ("post", "", ROTATED_GRID),
            ("render", "        larger =", "        k = 4\n        larger ="),
        ],
        "tangents for each pixel": [(
            "shaders",
            'normal = mapped_normal(normal, f.varying("tangent"), f.varying("bitangent"), texel)',
            PIXEL_TANGENTS,
        )],
        "a constant shadow bias, and no PCF": [
            ("effects", BIAS, "position + 0.08 * to_light"),
            ("effects", "for step in (-1, 0, 1)", "for step in (0,)"),
        ],
        "a sky by direction": [("effects", "", SKY_BY_DIRECTION)],
        "a viewer from the front, on white, with a light at the camera": [
            ("viewer", "[1.0, 0.6, 1.4]", "[0.0, 0.0, 1.0]"),
            ("viewer", "[0.02, 0.03, 0.05]", "[1.0, 1.0, 1.0]"),
            ("viewer", "[key, fill]", "[Light(to_light=np.array([0.0, 0.0, 1.0]))]"),
            ("viewer", "True, 2", "True, 1"),
        ],
    },
    "second": {
        "a DDA between unrounded ends": [
            ("lines", "np.floor(to_screen(ends, width, height)[:, :2]).astype(int)",
             "to_screen(ends, width, height)[:, :2] - 0.5"),
            ("lines", "np.abs(b - a).max()", "int(np.ceil(np.abs(b - a).max() - 1e-3))"),
        ],
        "a Python loop over pixels": [
            ("raster", "", PIXEL_LOOP),
            ("pipeline", "    clip, varyings = vertex(mesh)\n",
             "    clip, varyings = vertex(mesh)\n    SIZE[:] = fb.width, fb.height\n"),
            ("pipeline", "from .raster import ", "from .raster import SIZE, "),
        ],
        "clipping at the near plane only": [
            ("clipping", "", "_FRUSTUM = _FRUSTUM[2:3]"),
            ("pipeline", "np.ones((height, width))", "np.full((height, width), np.inf)"),
        ],
        "snapping to 1/16": [("raster", "_SUBPIXELS = 256", "_SUBPIXELS = 16")],
        "the bottom-left rule": [("raster", "and b[0] > a[0]", "and b[0] < a[0]")],
        "a depth test of less or equal": [("pipeline", "depth < fb.depth", "depth <= fb.depth")],
        "the level from the largest derivative": [
            ("textures", "(width, height), axis=2)", "(width, height), np.inf, axis=2)")
        ],
        "truncation to 8 bits": [("render", "np.rint(255 * light)", "(255 * light)")],
        "sorting by distance": [
            ("render", "view[2, :3] @ bounding_sphere(world_positions(item))[0]",
             "-np.linalg.norm((view @ [*item.position, 1])[:3])")
        ],
        "2 × 2 samples": [("render", "        larger =", "        k = 2\n        larger =")],
        "tangents for each face": [("mesh", "if mesh.normal.any(axis=1).all():", "if False:")],
        "a slope-scaled shadow bias, and 5 × 5 PCF": [
            ("effects", BIAS,
             "position + 4 * texel * to_light / np.maximum(dot(normal, to_light), 0.2)"),
            ("effects", "for step in (-1, 0, 1)", "for step in (-2, -1, 0, 1, 2)"),
        ],
        "a mirror by render-to-texture": [("effects", "", MIRROR_BY_TEXTURE)],
        "a blur that reaches 4 sigma": [("post", "np.ceil(3 * sigma)", "np.ceil(4 * sigma)")],
        "a loose viewer from 40° above, with a wide view": [
            ("viewer", "[1.0, 0.6, 1.4]", "[-0.5, 0.85, -0.87]"),
            ("viewer", "fov_y = 0.6", "fov_y = 1.0"),
            ("viewer", "1.02 * radius", "1.4 * radius"),
        ],
    },
}  # fmt: skip

# The slowest sensible design: a Python loop over pixels, and one call of the shader for each.
ONE_PIXEL_AT_A_TIME = [
    *PROGRAMS["second"]["a Python loop over pixels"],
    (
        "pipeline",
        "fragment(fragments) if",
        "np.reshape([fragment(fragments.select([i])) for i, _ in enumerate(fragments.x)], (-1, 4))"
        " if",
    ),
]
