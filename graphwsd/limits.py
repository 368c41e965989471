"""The sizes past which input is refused. docs/limits.md says what real corpora hold."""

LINE_CHARACTERS = 20_000_000  # a JSON Lines record, or any line outside plain text
SENTENCE_TOKENS = 10_000  # a sentence that comes already split
SENTENCE_CHARACTERS = 1_000_000  # the same, with its comments or markup
EXAMPLE_CHARACTERS = 50_000  # a raw text that is to be one sentence
XML_DEPTH = 50
JSON_DEPTH = 200
TABLE_ROWS = 2_000_000
TABLE_CHARACTERS = 250_000_000
TABLE_COLUMNS = 20_000
WORKBOOK_BYTES = 200_000_000  # an XLSX file, unpacked
WORKBOOK_CELLS = 20_000_000
WORKBOOK_SETTINGS = 2_000_000  # XML tags in its styles, or in its list of sheets and names
DOCUMENT_CHARACTERS = 100_000_000  # a file that is read whole, such as a web page
REQUEST_BYTES = 1_000_000  # the body of a request to the web page
WORDNET_BYTES = 500_000_000  # a wordnet's files, unpacked
WORDNET_FILES = 10_000  # in an archive of wordnets
SYNSET_ANCESTORS = 500  # all that is above one synset
