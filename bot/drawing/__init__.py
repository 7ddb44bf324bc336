"""The drawing kit.

A picture is 750 px wide, and a phone shows it at a third of that. Sprites are drawn once,
oversampled, and then pasted into pictures that use a fixed palette, which is several times
quicker than drawing and encoding each picture in full colour.
"""
