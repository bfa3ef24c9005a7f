-- Comparisons are made again on demand. These did not look at labels, parents or the words beside a quote.
DELETE FROM `comparisons`;
