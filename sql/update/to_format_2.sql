-- Takes the tables of format 1 to format 2, once the side tables exist.
-- Reads: nothing
drop table _emosql.lengths;

alter table _emosql.summary add column lexicon_penalty double;
alter table _emosql.summary add column lexicon_gain double;

alter table _emosql.evaluations add column seen bigint;
alter table _emosql.evaluations add column gain double;
alter table _emosql.evaluations add column margin double;
alter table _emosql.evaluations add column in_range double;
alter table _emosql.evaluations add column range_width double;
alter table _emosql.evaluations add column period date;
