-- The model that Spark learned, with the ids of the file's vocabulary.
-- Reads: model, vocabulary
select model.* replace (vocabulary.word_id as word_id)
from model
inner join vocabulary on model.word = vocabulary.word
