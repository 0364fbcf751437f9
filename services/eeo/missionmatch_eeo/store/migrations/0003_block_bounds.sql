-- What a block's events lie within, as counting/bounds.py has it, so that a report on a period can pass over
-- the blocks that have no bearing on it. It means nothing in a block of format 1.
ALTER TABLE eeo.outcome_blocks ADD COLUMN bounds jsonb;
