// How were these sentences read: which words have a tag or fit no sense, as which entries, and which entries were weighed?
// Parameters: $numbers, $corpus, $lexicon
UNWIND $numbers AS number
MATCH (sentence:Sentence {corpus: $corpus, number: number})
RETURN number,
       [(sentence)<-[tag:TAGGED_IN]-(sense)<-[:HAS_SENSE]-(lemma) WHERE sense.lexicon = $lexicon
        | [tag.tokens, lemma.form, lemma.pos]]
       + [(sentence)<-[link:NO_SENSE_IN]-(lemma) WHERE link.lexicon = $lexicon
          | [link.tokens, lemma.form, lemma.pos]] AS tagged,
       [(sentence)<-[link:WEIGHED_IN]-(lemma) WHERE link.lexicon = $lexicon | [lemma.form, lemma.pos]] AS weighed
