"""The pieces that a picture is pasted together from, each painted once and then cached.

Painting one takes 80 to 400 µs, and a picture has hundreds.
"""
