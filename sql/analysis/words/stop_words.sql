-- One row per function word of English and Chinese. Every method weighs them; only lists of telling words skip them.
-- In a large corpus they sink by themselves, but in a small one chance lifts some. Kiwi has dropped the Korean ones.
-- Reads: nothing
select unnest(string_split(
    'a about after again against all also am an and any are as at be because been before being between both but by '
    || 'can could did do does during each for from had has have he her here hers him his how i if in into is it its '
    || 'just may me might more most must my no nor not of off on once only onto or other our out over own same shall '
    || 'she should so some such than that the their them then there these they this those through to too under until '
    || 'up upon very was we were what when where which while who whom why will with would you your '
    || 'can''t didn''t doesn''t don''t he''s here''s i''m isn''t it''s she''s that''s there''s won''t you''re '
    || '的 地 得 了 着 过 是 在 有 和 与 及 或 也 都 就 还 又 而 但 把 被 对 从 到 向 为 以 于 之 等 这 那 我 你 他 她 它 '
    || '我们 你们 他们 什么 怎么 一个 一下 这个 那个 吗 呢 吧 啊 不',
    ' '
)) as word
