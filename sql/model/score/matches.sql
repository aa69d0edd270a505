-- One row per term of a document that the method uses, with the method's weights.
-- Reads: strengths, $chosen
select
    *,
    case $chosen when 'refined' then refined_k when 'tfidf' then coalesce(amplified_k, rtf_k) else rtf_k end as weight_k
from strengths
where
    case $chosen
        when 'refined' then true
        when 'rtf-max' then kept_by_max
        when 'rtf-ave' then kept_by_ave
        when 'rtf-min' then kept_by_min
        else is_word
    end
