-- The tables that hold what was loaded. Everything else is computed from them.
-- Emotions are numbered, so that no user's name is a column here. The input's other columns are added as other_N.
-- Reads: nothing
create schema _emosql;

create table _emosql.settings (format_version integer, settings varchar);

create table _emosql.documents (
    doc integer,
    id varchar,
    text varchar,
    text_hash bigint,
    published_at timestamp,
    source_file varchar,
    votes_k double
);

create table _emosql.vocabulary (word_id integer, word varchar);

create table _emosql.counts (doc integer, word_id integer, is_pair boolean, n integer);

create table _emosql.predictions (
    name varchar,
    method varchar,
    saved_at timestamp,
    id varchar,
    text varchar,
    published_at timestamp,
    source_file varchar,
    score_k double,
    dominant varchar,
    distinctive varchar,
    coverage double
);

create table _emosql.evaluations (
    name varchar,
    saved_at timestamp,
    tested_on varchar,
    method varchar,
    slice varchar,
    documents bigint,
    unscored bigint,
    pearson double,
    accuracy double,
    top2 double,
    top3 double,
    emotion_pearson double,
    undefined bigint,
    seen bigint,
    gain double,
    margin double,
    in_range double,
    range_width double,
    period date
);
