/**
 * Estimates from the data itself: listings, footers and a sample of rows.
 *
 * <p>The sampler must see the rows that the statement's scan will see. So it finds ORC's and
 * Parquet's columns by position or by name as the session and the table say, reads other formats by
 * each partition's SerDe, and leaves out rows that an ACID snapshot hides. Compressed text can be
 * read only from its start. Text partitions with delimiters of their own are not read, since Hive's
 * vectorized and row-mode readers disagree on them.
 *
 * <p>ORC's strings and dictionaries, and Parquet's footers and pages, are charged to the budget
 * before they are unpacked. An Avro, sequence or RC file does not tell the size of a block
 * beforehand, so it is charged record by record, and one block may exceed the limit.
 */
package io.propolis.estimate.sample;
