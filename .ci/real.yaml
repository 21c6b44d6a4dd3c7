# Every corpus of which ../shared/data has a whole copy:
#   snakemake all --cores 2 --configfile .ci/real.yaml
run: [stocktwits, sanders_semeval, airline, restaurants, mams]

knowledge:
  space: derived

sources:
  stocktwits: {path: ../shared/data/stocktwits/stockAnalysis-february.tar.gz}
  sanders: {path: ../shared/data/sanders/twitter-sentiment-dataset.tar.gz}
  semeval2017: {path: ../shared/data/semeval2017/twitter-2016test-CE.tsv}
  airline: {path: ../shared/data/airline/Tweets.csv}
  restaurants_train: {path: ../shared/data/semeval2014/Restaurants_Train_v2.xml}
  restaurants_test: {path: ../shared/data/semeval2014/Restaurants_Test_Gold.xml}
  laptops_train: {path: ../shared/data/semeval2014/Laptop_Train_v2.xml}
  laptops_test: {path: ../shared/data/semeval2014/Laptops_Test_Gold.xml}
  mams_train: {path: ../shared/data/mams/train.xml}
  mams_validation: {path: ../shared/data/mams/val.xml}
  mams_test: {path: ../shared/data/mams/test.xml}
  glove: {path: ../shared/data/glove/glove.840B.300d.subset.zip}
