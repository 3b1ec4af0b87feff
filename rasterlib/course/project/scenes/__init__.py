"""One small scene for each feature of the project.

A scene uses as few other features as it can, so that one fault costs one check. So most have a
square picture and the default camera, their meshes are already in place, and their textures hold
only 0 and 255, which decoding leaves unchanged, and look the same upside down.
"""
