"""Chapter 23's sixteen answers as a beginner might write them, with plain loops and lists."""

import math

import rasterlib as rl


def rotation_about(axis, angle):
    size = math.sqrt(sum(a * a for a in axis))
    k, c, s = [a / size for a in axis], math.cos(angle), math.sin(angle)
    across = [[0, -k[2], k[1]], [k[2], 0, -k[0]], [-k[1], k[0], 0]]
    return [
        [c * (i == j) + (1 - c) * k[i] * k[j] + s * across[i][j] for j in range(3)]
        for i in range(3)
    ]


def model_to_world(position, axis, angle, factors):
    turn = rl.rotation(axis, angle)
    rows = [[turn[i][j] * factors[j] for j in range(3)] + [position[i]] for i in range(3)]
    return [*rows, [0, 0, 0, 1]]


def normal_matrix(matrix):
    rows = [rl.cross(matrix[(i + 1) % 3][:3], matrix[(i + 2) % 3][:3]) for i in range(3)]
    determinant = sum(rows[0][j] * matrix[0][j] for j in range(3))
    return [[value / determinant for value in row] for row in rows]


def look_at(eye, target, up):
    target -= eye  # it changes what it is given
    forward = rl.normalize(target)
    side = rl.normalize(rl.cross(forward, up))
    axes = side, rl.cross(side, forward), -forward
    return [[*axis, -sum(axis * eye)] for axis in axes] + [[0, 0, 0, 1]]


def perspective(fov_y, aspect, near, far):
    f, a, b = 1 / math.tan(fov_y / 2), (far + near) / (near - far), 2 * far * near / (near - far)
    return [[f / aspect, 0, 0, 0], [0, f, 0, 0], [0, 0, a, b], [0, 0, -1, 0]]


def shows_front(a, b, c):
    print("a forgotten print", a)
    return (b[0] - a[0]) * (c[1] - a[1]) < (b[1] - a[1]) * (c[0] - a[0])


def out_of_view(corners):
    for axis in range(3):
        for sign in -1, 1:
            if all(sign * corner[axis] > corner[3] for corner in corners):
                return True
    return False


def clip_polygon(polygon, plane):
    kept = []
    for i in range(len(polygon)):
        a, b = polygon[i - 1], polygon[i]
        da, db = (sum(p[j] * plane[j] for j in range(4)) for p in (a, b))
        if da * db < 0:
            kept.append([p + da / (da - db) * (q - p) for p, q in zip(a, b, strict=True)])
        if db >= 0:
            kept.append(list(b))
    return kept


def fill(corners, width, height):
    a, b, c = [(rl.snap(x), rl.snap(y)) for x, y in corners]
    if rl.edge(a, b, c) < 0:
        b, c = c, b
    drawn = [[True] * width for _ in range(height)]
    for y in range(height):
        for x in range(width):
            for p, q in (a, b), (b, c), (c, a):
                e = rl.edge(p, q, (rl.snap(x + 0.5), rl.snap(y + 0.5)))
                if e < 0 or (e == 0 and not rl.is_top_left(p, q)):
                    drawn[y][x] = False
    return drawn


def weights(a, b, c, p):
    area = rl.edge(a, b, c)
    return [[rl.edge(s, t, q) / area for s, t in ((b, c), (c, a), (a, b))] for q in p]


def corrected(on_screen, w):
    rows = []
    for row in on_screen:
        divided = [row[i] / w[i] for i in range(3)]
        rows.append([value / sum(divided) for value in divided])
    return rows


def keep_nearer(depths, x, y, z):
    passed = []
    for i in range(len(z)):
        passed.append(z[i] < depths[y[i]][x[i]])
        if passed[-1]:
            depths[y[i]][x[i]] = z[i]
    return passed


def over(source, destination):
    rows = []
    for s, d in zip(source, destination, strict=True):
        alpha = s[3] + (1 - s[3]) * d[3]
        light = [s[3] * s[i] + (1 - s[3]) * d[3] * d[i] for i in range(3)]
        rows.append([value / alpha if alpha else 0 for value in light] + [alpha])
    return rows


def bilinear(texels, uv):
    height, width, colours = len(texels), len(texels[0]), []
    for u, v in uv:
        x, y = u * width - 0.5, (1 - v) * height - 0.5
        colour = 0
        for j in math.floor(y), math.floor(y) + 1:
            for i in math.floor(x), math.floor(x) + 1:
                colour += (1 - abs(x - i)) * (1 - abs(y - j)) * texels[j % height][i % width]
        colours.append(colour)
    return colours


def matte(normal, to_light, albedo):
    colours = []
    for i, n in enumerate(normal):
        light, colour = (v[i] if v.ndim == 2 else v for v in (to_light, albedo))
        cosine = sum(n * light) / math.hypot(*n) / math.hypot(*light)
        colours.append([max(cosine, 0) * channel for channel in colour])
    return colours


def glossy(f, eye, to_light, albedo, shininess):
    colours = []
    for i in range(len(f.normal)):
        light, colour = (v[i] if v.ndim == 2 else v for v in (to_light, albedo))
        n, e = (v / math.hypot(*v) for v in (f.normal[i], eye - f.position[i]))
        facing, h = sum(n * light), (light + e) / math.hypot(*(light + e))
        glint = max(sum(n * h), 0) ** shininess if facing > 0 else 0
        colours.append([channel * max(facing, 0) + glint for channel in colour])
    return colours
