"""A pool's profiles as one model reads them, in arrays that are used just as they are stored.

`profiles` reads a stretch of the pool's changes into a `segment`, which is made of `columns` and never
changes. `pool` sets the segments end to end, and `saved` keeps them in the records database.
"""
