-- The smaller tables beside the documents. An entry keeps its spelling, so that another tokenizer can read it again.
-- Reads: nothing
create table _emosql.profiles (doc integer, words integer, words_hash bigint);

create table _emosql.stop_terms (word varchar);

create table _emosql.lexicon_entries (
    entry_id integer,
    first_category integer,
    entry varchar,
    idf double,
    numbers double[]
);

create table _emosql.entry_words (entry_id integer, word_id integer, part double);

create table _emosql.ranges (
    after_k double,
    upto_k double,
    below_k double,
    above_k double
);

create table _emosql.audiences (
    audience_id integer,
    audience varchar,
    documents bigint,
    offset_k double
);

create table _emosql.audience_weights (
    audience_id integer,
    word_id integer,
    doc_freq bigint,
    weight_k double
);

create table _emosql.segments (part varchar, words varchar[]);
