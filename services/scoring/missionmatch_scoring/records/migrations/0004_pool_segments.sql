-- The ranking index, saved. It is no part of the record: any row can be deleted, and is made again when it is
-- next needed. A row holds the profiles that the pool's changes brought after `after_sequence`, up to
-- `last_sequence`. Scoring signs it with the hash of the entry `head_sequence`, and an erasure deletes it.
CREATE TABLE pool_segments (
    organisation   identifier NOT NULL,
    after_sequence bigint     NOT NULL,
    last_sequence  bigint     NOT NULL,
    format         smallint   NOT NULL,
    model_digest   text       NOT NULL,
    head_sequence  bigint     NOT NULL,
    people         integer    NOT NULL,
    signature      bytea      NOT NULL,
    content        bytea      NOT NULL,
    PRIMARY KEY (organisation, after_sequence)
);

-- Compression would slow a replica's start, and statistics would be out of erasure's reach.
ALTER TABLE pool_segments ALTER content SET STORAGE EXTERNAL, ALTER content SET STATISTICS 0;

GRANT SELECT, INSERT, DELETE ON pool_segments TO records_writer;

-- Every replica asks every few seconds whom it must forget.
CREATE INDEX erasures ON entries (organisation, sequence) WHERE kind = 'candidate.erased';

-- The erasure function deletes the segments too, since release 1.0.0 knows nothing of them and may still be
-- erasing while an upgrade is under way.
ALTER FUNCTION erase_candidate RENAME TO erase_from_record;

CREATE FUNCTION erase_candidate(org text, erasure bigint) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, public, pg_temp AS $$
DECLARE
    candidate text := (SELECT candidate_id FROM entries WHERE organisation = org AND sequence = erasure);
BEGIN
    PERFORM erase_from_record(org, erasure);
    DELETE FROM pool_segments s
    WHERE organisation = org
      AND EXISTS (SELECT FROM entries
                  WHERE organisation = org AND candidate_id = candidate
                    AND kind || '' IN ('pool.joined', 'pool.updated')
                    AND sequence + 0 > s.after_sequence AND sequence + 0 <= s.last_sequence);
END $$;

REVOKE ALL ON FUNCTION erase_candidate FROM PUBLIC;
GRANT EXECUTE ON FUNCTION erase_candidate TO records_writer;
