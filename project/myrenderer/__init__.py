"""A software renderer, in Python and NumPy.

    scene.py       what a scene file holds (given)
    mesh.py        reading an OBJ file
    transforms.py  the model, view and projection matrices, and the viewport
    lines.py       wireframes
    clipping.py    cutting triangles to the view frustum
    raster.py      from triangles to fragments
    pipeline.py    the framebuffer, and the draw call that joins the stages
    textures.py    sRGB, texture filtering and mipmaps
    shaders.py     the vertex and fragment shaders
    effects.py     the skybox, shadow maps and the mirror
    post.py        work on the finished picture: downsampling, bloom and tone mapping
    render.py      the passes of one frame: start reading here
    viewer.py      a camera and lights for a model that has no scene file

Space is right-handed, with y up, and a camera looks along -z. Matrices multiply column vectors.
A batch of points has one point in each row. Row 0 of a picture is its top, and the centre of
pixel (x, y) is at (x + 0.5, y + 0.5). In a shape such as (n, 3), n is the size of the batch.
"""
