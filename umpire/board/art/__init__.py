"""The pieces that a picture is pasted together from, each painted once and then cached."""
