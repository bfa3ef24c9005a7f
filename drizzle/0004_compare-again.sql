-- These did not look at labels, parents or the words beside a quote. Naming no version has them made again on demand.
UPDATE `comparisons` SET `compared_with` = 'none';
