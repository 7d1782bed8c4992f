"""`referee best --whole-round`: the turns, until the player is exhausted, that deal most to idle opponents.

A rich fighter reaches tens of thousands of positions in a round, and the engine has time for a few thousand
moves. So `stances` takes a position apart, and `steps` puts a move to the engine once for all the positions
that are alike in what it reads. `turns` chains the steps, `plans` finds the longest path through the turns,
and `answer` replays it.
"""
