# Corpora that test the papers' ideas harder than their own do: long histories, real authors
# throughout, and sentences whose aspects disagree.
run: [stocktwits, airline, mams]
