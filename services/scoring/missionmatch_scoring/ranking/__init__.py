"""The best people in a pool, without scoring them all.

An index gives each member a bound that their score cannot pass. It only ever rules people out: whoever is
served was scored by the engine. Start at search.py. The index itself is in index/, and pools.py keeps it in
step with the record.
"""
