-- One row per audience, word and emotion: what that audience adds to the weight in dictionary_refined.
-- Reads: audience_weights, audiences, emotions, model
with own as (
    select
        audiences.audience,
        model.word,
        audience_weights.doc_freq,
        audience_weights.weight_k
    from audience_weights
    inner join audiences on audience_weights.audience_id = audiences.audience_id
    inner join model on audience_weights.word_id = model.word_id
    union all
    select
        audience,
        '(intercept)' as word,
        documents as doc_freq,
        offset_k as weight_k
    from audiences
),

long_form as (
    select
        own.*,
        emotions.emotion,
        first_over_k(case when emotions.emotion_id = $number_k then own.weight_k end) as weight
    from own
    cross join emotions
)

select
    audience,  -- A value of the --audience column
    word,  -- The word, or (intercept) for what the audience adds whatever the text
    emotion,
    weight,  -- What the audience adds to the common weight
    doc_freq  -- How many of the audience's training documents have the word
from long_form
