"""SenticNet, AffectiveSpace and word vectors."""
