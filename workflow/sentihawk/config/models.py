"""The models' settings. config.yaml explains each one."""

from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
)

from sentihawk.config.section import Section, Share

Sizes = Annotated[list[PositiveInt], Field(min_length=1)]
Candidates = Annotated[list[PositiveFloat], Field(min_length=1)]
Metric = Literal["macro_f1", "accuracy"]
KernelName = Literal["none", "fixed", "learned", "per_author", "by_attention", "power", "intervals"]


class Training(Section):
    epochs: PositiveInt = 20
    patience: PositiveInt = 3
    min_steps: PositiveInt = 30
    batch_size: PositiveInt = 64
    learning_rate: PositiveFloat = 0.001
    schedule: Literal["constant", "linear"] = "constant"
    l2: NonNegativeFloat = 0.0
    average: Share = 0.0
    select: Metric = "macro_f1"


class Stacked(Training):
    window: NonNegativeInt = 20
    embedding: PositiveInt = 128
    layers: Sizes = [64, 64, 32]
    dropout: Share = 0.3
    min_count: PositiveInt = 2
    run_length: PositiveInt = 4
    epochs: PositiveInt = 5
    patience: PositiveInt = 2
    min_steps: PositiveInt = 100
    batch_size: PositiveInt = 256
    learning_rate: PositiveFloat = 0.003


class Decay(Section):
    kernel: KernelName = "fixed"
    epsilon: NonNegativeFloat = 0.7
    beta: NonNegativeFloat = 0.01
    time_unit: Literal["seconds", "minutes", "hours", "days"] = "hours"
    shrinkage: NonNegativeFloat = 0.01
    shuffle_gaps: bool = False


class Hawkes(Decay):
    background: bool | None = None


class Ahp(Hawkes, Stacked):
    @property
    def has_background(self) -> bool:
        learned = self.kernel not in ("none", "fixed")
        return learned if self.background is None else self.background


class Preliminary(Training):
    window: NonNegativeInt = 20
    layers: Sizes = [64, 64, 32]
    dropout: Share = 0.2
    topics: bool = True
    learning_rate: PositiveFloat = 0.002
    average: Share = 0.99
    select: Metric = "accuracy"


class Sentic(Training):
    hidden: PositiveInt = 32
    learning_rate: PositiveFloat = 0.003


class Cnn(Training):
    widths: Sizes = [3, 4, 5]
    filters: PositiveInt = 100
    dropout: Share = 0.5
    patience: PositiveInt = 2
    average: Share = 0.99
    select: Metric = "accuracy"


class Svm(Section):
    c: Candidates = [0.01, 0.3, 1.0, 3.0, 10.0]
    gamma: Annotated[list[PositiveFloat | Literal["auto"]], Field(min_length=1)] = [
        "auto",
        0.03,
        0.1,
        0.3,
    ]
    folds: Annotated[int, Field(ge=2)] = 5
    search_rows: PositiveInt = 4000
    exact_rows: PositiveInt = 20000
    landmarks: PositiveInt = 600


class Tfidf(Section):
    c: Candidates = [0.3, 1.0, 3.0, 10.0]


class Aspect(Training):
    hidden: PositiveInt = 300
    dropout: Share = 0.5
    train_vectors: bool = False
    epochs: PositiveInt = 12
    patience: PositiveInt = 4
    batch_size: PositiveInt = 32
    l2: NonNegativeFloat = 0.00001
    average: Share = 0.99
    select: Metric = "accuracy"


class Knowledge(Section):
    shuffle_knowledge: bool = False


class AspectKnowledge(Knowledge, Aspect):
    pass


class Hawk(Decay, Training):
    kernel: KernelName = "power"
    window: PositiveInt = 24
    hidden: PositiveInt = 32
    heads: PositiveInt = 4
    attention: bool = True
    earlier_labels: bool = True
    folds: PositiveInt = 4
    c: Candidates = [0.3, 1.0, 3.0]
    personal_c: PositiveFloat = 1.0
    signal: Literal["ngrams", "vectors", "scores"] = "ngrams"
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    epochs: PositiveInt = 4
    batch_size: PositiveInt = 256
    learning_rate: PositiveFloat = 0.005
    schedule: Literal["constant", "linear"] = "linear"
    average: Share = 0.99


def _with_both_slots(prompt: str) -> str:
    if "{aspect}" not in prompt or prompt.count("{label}") != 1:
        raise ValueError("it needs {aspect}, and {label} once")
    return prompt


class Transformer(Training):
    encoder: str = "FacebookAI/roberta-base"
    max_tokens: PositiveInt = 128
    prompt: Annotated[str, AfterValidator(_with_both_slots)] = "The {aspect} was {label}."
    adversarial: NonNegativeFloat = 0.3
    epochs: PositiveInt = 3
    patience: PositiveInt = 4
    min_steps: PositiveInt = 150
    batch_size: PositiveInt = 32
    learning_rate: PositiveFloat = 0.00003
    schedule: Literal["constant", "linear"] = "linear"
    select: Metric = "accuracy"


class Models(Section):
    stacked: Stacked = Stacked()
    ahp: Hawkes = Hawkes()
    preliminary: Preliminary = Preliminary()
    sentic: Sentic = Sentic()
    cnn: Cnn = Cnn()
    svm: Svm = Svm()
    tfidf: Tfidf = Tfidf()
    aspect: Aspect = Aspect()
    knowledge: Knowledge = Knowledge()
    hawk: Hawk = Hawk()
    transformer: Transformer = Transformer()
