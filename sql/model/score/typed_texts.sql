-- One row per text that the user typed.
-- Reads: $typed
select
    generate_subscripts($typed, 1) as doc,
    unnest($typed) as text
