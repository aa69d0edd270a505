-- One row per method and slice of each evaluate --save.
-- Reads: evaluated
select
    name,
    saved_at,
    tested_on,  -- The test files, or how stored documents were held out
    method,
    slice,  -- The value of the --by column, if there was one
    documents,  -- How many documents were tested
    unscored,  -- How many had no known word; they count as 0 and as a miss
    pearson,  -- The mean over documents of the correlation between predicted and voted shares
    accuracy,  -- The share of documents whose predicted top emotion is a voted top emotion
    top2,  -- The share with a voted top emotion among the two highest predicted
    top3,  -- The share with a voted top emotion among the three highest predicted
    emotion_pearson,  -- The mean over emotions of the correlation across documents
    undefined,  -- How many had flat votes or scores, and so no correlation; they count as 0
    seen,  -- How many more were left out, because the model had learned from the same words
    gain,  -- pearson less the baseline's
    margin,  -- The 95% margin of gain. The method beats the baseline where gain is the larger
    in_range,  -- The share of the voted shares that fell within their 80% range
    range_width,  -- How wide those ranges were, on average
    period  -- The first day of the period, with --every
from evaluated
