"""Guo et al.'s Personalized SVM: the Generalized SVM with the author and public opinion."""

import pandas as pd
from scipy import sparse

from sentihawk.features.opinion import concept_opinion, topic_opinion
from sentihawk.models.svm_general import SvmGeneral


class SvmPersonal(SvmGeneral):
    indicators = ("topic", "author")

    def features(self, posts: pd.DataFrame) -> sparse.csr_array:
        lexicon = self.resources["lexicon"]
        opinions = [sparse.csr_array(of(posts, lexicon)) for of in (concept_opinion, topic_opinion)]
        return sparse.hstack([super().features(posts), *opinions], format="csr")
