"""English phrases, in lower case and without hyphens. A final "s" is optional."""

WORDS = {
    "cue assume": """
        let | suppose | supposing | assume | assuming | assumed | fix | take | consider | given | provided | providing
        | as long as | so long as | as soon as | pick | choose | choosing | require | requiring | under the assumption
        | under the condition | draw | throughout | we are given | subject to | letting | unless | imagine
    """,
    "cue case": "if | when | whenever | in the case | in case | on the event",
    "cue define": """
        set | put | write | writing | define | defining | defined | denote by | denoting | setting | putting | introduce
        | abbreviate | call | given by | update | update rule | iterate by | substituting | taking
    """,
    "cue claim": """
        then | thus | hence | therefore | so | we have | we get | we obtain | we find | we see | one has | one gets
        | it follows | follows that | it holds | give | giving | yield | yielding | implies | imply | show that | shows
        | becomes | consequently | conclude | note that | notice | observe | clearly | in particular | lead to
        | equivalently | we know | we arrive | we can write | can be written | rewrite | tells us | we deduce | we claim
        | says | reads | states | asserts | guarantees | ensures
    """,
    "cue reason": """
        since | because | using | use | used | by | applying | apply | due to | thanks to | recall | recalling
        | follows from | the fact | as we have | noting | from the
    """,
    "cue goal": """
        want | wish | would like | need | to show | to prove | must show | will show | suffices | enough to | goal | aim
        | solve | solving | to zero | equal to zero | equate | equating | only if | iff | if and only if | whether
        | prove that | for contradiction | the equation | the constraint | the event | is called | is said | we say
    """,
    "with": """
        with | such that | s.t. | so that | satisfy | satisfies | satisfying | satisfied | having | has | have | whose
        | for which | obey | obeying | of which
    """,
    "cue where": "where | here | in which | for some | for a constant | for constants",
    "each": """
        for all | for every | for each | for any | for | at every | at each | for arbitrary | over all
        | for almost every
    """,
    "copula": "be | is | are | denote | stand for | being | remain | lie | form | represent | to be | as",
    "namely": "that is , | i.e. | namely | meaning | in the sense that | in other words | which means | the following",
    "and": "and | but | as well as | together with | along with",
    "they": "they | both | them | all of them | each of them | these",
    "exists": "there exist | there exists | there is | there are | we can find | one can find | we can choose",
    "otherwise": "otherwise | else | in the other case",
    "back": """
        the last | the first | the second | the third | the final | this follows | this holds | this uses | we used
        | we have used | in the last | in the first | in the second
    """,
    "aside": "think | see | e.g. | cf | for example | for instance",
    "plain": """
        a | an | the | any | some | all | each | every | two | three | that | which | also | now | further | furthermore
        | moreover | in addition | additionally | next | finally | first | again | still | just | simply | only | of
        | to | we | us | i | our | its | it | this | their | same | common | arbitrary | another | other | always
        | surely | almost surely | a.s. | with probability one | with probability 1 | everywhere | pointwise
        | respectively | mutually | jointly | value | valued | taking | integrable | square integrable | absolutely
        | measurable | bounded | continuous | continuously | twice | moment | first moment | well defined
        | on the same probability space | on a common probability space | in a common probability space
        | in the same probability space | on a probability space | on one probability space | on some probability space
        | defined on the same probability space | defined on a common probability space | in a probability space
        | euclidean | euclidean norm | in the euclidean norm | with respect to the euclidean norm
        | for the euclidean norm | with the euclidean norm | equipped with | endowed with | standard | usual
        | inner product | its norm | induced norm | with the standard inner product | with the usual inner product
        | dot product | hypothesis | condition | assumption | exist | defined as usual | comparator | example | labelled
        | labeled | instance | action | arm | state | discount factor | bad | good | occur | involved | expression
        | collection | list | array | point | element | term | weight | coefficient | score | loss | losses | reward
        | cost | error | gap | margin | label | data | parameter vector | iterate | objective | target | threshold
        | level | index | indices | quantity | quantities | input | output | prediction | feature | estimate | predictor
        | hypotheses | pair | variable | given number | known | unknown | possibly dependent | dependent
        | arbitrarily dependent | discrete | simple | closed | compact | proper | holds | hold | at once | sample
        | a probability space
    """,
    "negation": "not | or | never | neither | nor",
    "waiver": """
        need not | not necessarily | not assumed | not required | without assuming | possibly not | may not
        | no assumption of
    """,
    "property pairwise": "pairwise independent",
    "property ball": "in the unit ball | in the euclidean unit ball | in the closed unit ball",
    "needs ball": "in the unit ball of | in the unit ball in | in the euclidean unit ball of",
    "needs from": "from | maps | mapping from",
    "restricts": """
        sufficiently | large enough | small enough | large | small | optimal | stationary | orthonormal | eigenvalue
        | eigenvector | singular | martingale | adapted | markov chain | unbiased | normalized | normalised | sorted
        | ordered | permutation | diagonal | stochastic | invertible | idempotent | linear | affine | even | odd
        | exchangeable | poisson | exponential | binomial | geometric | subexponential | density | solution | root
        | fixed point | largest | smallest | median | quantile | conjugate | dual | contraction | cover | net
        | separable | feasible | prime | distinct | strictly increasing sequence | homogeneous | subadditive | kernel
        | indicator | partition | complement | conditionally | negatively | positively | correlated | monotone
        | monotonic | uniform | uniformly | the same distribution as | copy | copies | not exceed
    """,
    "property norms": "a norm | any norm | arbitrary norm | general norm | dual norm | some norm | normed space",
    "property real": "real | real number | number | scalar | real valued | real constant | real scalar",
    "property fixed": "constant | fixed | deterministic | nonrandom",
    "property integer": "integer | whole number",
    "property natural": "natural number | counting number",
    "property count": "number of | horizon | sample size | dimension | batch size",
    "property positive": """
        positive | strictly positive | step size | stepsize | learning rate | radius | temperature | tolerance
        | accuracy | regularization parameter | regularisation parameter
    """,
    "property nonnegative": "nonnegative",
    "property negative": "negative | strictly negative",
    "property nonpositive": "nonpositive",
    "property nonzero": "nonzero",
    "property chance": "probabilities | a probability",
    "property binary": "binary | zero one | bit | boolean",
    "property sign": "sign",
    "property vector": "vector | column vector | hilbert space | inner product space | euclidean space",
    "property matrix": "matrix | matrices",
    "property unit": "unit | unit norm | unit length | of unit norm | of unit length",
    "property symmetric": "symmetric",
    "property semidefinite": "positive semidefinite | positive semi definite | psd | positive definite",
    "property orthogonal": "orthogonal | perpendicular | pairwise orthogonal | mutually orthogonal",
    "property set": "sets | index set | class | classes | subset | space | domain",
    "property sequence": "sequence | family | families",
    "property entrywise": "entry | entries | coordinate | component | entrywise | coordinatewise | componentwise",
    "property fair": "with equal probability | equally likely | uniformly at random | with probability one half",
    "property finite": "finite | finitely many",
    "property nonempty": "nonempty",
    "property function": "function | map | mapping | functional",
    "property convex": "convex | strictly convex",
    "property concave": "concave | strictly concave",
    "property strongly_convex": "strongly convex | strong convexity",
    "property differentiable": "differentiable",
    "property smooth": """
        smooth | smoothness | lipschitz gradient | lipschitz continuous gradient | lipschitz derivative
        | lipschitz smooth | gradient lipschitz
    """,
    "property lipschitz": "lipschitz | lipschitz continuous",
    "property nonexpansive": "nonexpansive",
    "property gradient": "gradient is | derivative is | gradients are | gradient being",
    "property increasing": """
        nondecreasing | increasing | monotone increasing | monotonically increasing | monotone nondecreasing
        | monotonically nondecreasing
    """,
    "property decreasing": """
        nonincreasing | decreasing | monotone decreasing | monotonically decreasing | monotone nonincreasing
        | monotonically nonincreasing
    """,
    "property strictly_increasing": "strictly increasing",
    "property strictly_decreasing": "strictly decreasing",
    "property random": "random | random variable | r.v. | estimator | statistic | noise | observation",
    "property event": "event",
    "property disjoint": "disjoint | pairwise disjoint | mutually exclusive",
    "property independent": "independent | independently",
    "property identical": """
        identically distributed | the same distribution | the same law | a common distribution | identical distribution
        | equal in distribution
    """,
    "property iid": "i.i.d. | iid | i i d | independent copies | independent draws | independent samples",
    "property uncorrelated": "uncorrelated | pairwise uncorrelated",
    "property centred": "centered | centred | zero mean | mean zero | zero expectation | expectation zero",
    "property unit_variance": "unit variance",
    "property rademacher": """
        rademacher | random sign | uniform sign | uniform random sign | uniformly random sign | symmetric sign
        | fair sign
    """,
    "property bernoulli": "bernoulli | coin flip | coin toss | coin tosses",
    "property gaussian": "gaussian | normal random | normally distributed | normal variable",
    "property standard_gaussian": "standard normal | standard gaussian",
    "property subgaussian": "subgaussian",
    "property sums_to_one": """
        sum to one | summing to one | sum to 1 | summing to 1 | add up to one | adding up to one | add up to 1
        | adding up to 1 | sums to one | sums to 1 | add to one | sum up to one | total one
    """,
    "property distribution": """
        probability vector | probability distribution | probability weight | convex weight | probability mass function
        | probability simplex | the simplex | a probability vector | a probability distribution
        | a probability mass function
    """,
    "property absolute": "in absolute value | in magnitude | in modulus | in norm | in euclidean norm",
    "property average": """
        their average | their mean | their sample mean | their empirical mean | the sample mean | the sample average
        | their arithmetic mean | the empirical mean | the empirical average
    """,
    "property total": "their sum | their total",
    "needs parameter": """
        parameter | with constant | with modulus | lipschitz constant | success probability | smoothness constant
        | smoothness parameter | with parameter | bias
    """,
    "needs proxy": "variance proxy | variance factor | variance parameter",
    "needs within": """
        in | values in | value in | taking values in | take values in | takes values in | lying in | lie in | lies in
        | belong to | belongs to | belonging to | supported on | supported in | bounded in | element of | elements of
        | range in | ranging over | drawn from | contained in | point of | points of
    """,
    "needs subset": "subset of | subsets of",
    "needs on": "on | over | defined on | indexed by",
    "needs uniform": """
        uniform on | uniformly distributed on | uniformly from | uniform over | uniformly distributed over | uniform in
    """,
    "needs bounded": "bounded by | uniformly bounded by",
    "needs between": "between",
    "needs norm_used": "with respect to | w.r.t. | in the norm",
    "needs independent_of": "independent of",
    "needs copy_of": "independent copy of | independent copies of | i.i.d. copies of",
    "needs orthogonal_to": "orthogonal to | perpendicular to",
    "needs has_minimiser": """
        minimizer | minimized at | minimum at | minimum point | minimum is attained at | minimum attained at
        | attains its minimum at | attain its minimum at
    """,
    "needs minimises": "minimizer of | minimize | minimizes | minimizing | minimum point of | minimizers of",
    "needs maximises": "maximizer of | maximize | maximizes | maximizing",
    "property global": "global | globally | unique",
    "needs subgradient": "subgradient of | subgradients of",
    "needs gradient_of": "gradient of",
    "needs estimates": "unbiased estimator of | unbiased estimate of | unbiased for | unbiased estimator for",
    "needs projection": "projection of",
    "needs at": "at | onto | at the point | at a point",
    "needs mean_of": "mean of | expectation of | expected value of",
    "needs variance_of": "variance of",
    "quantity mean": "mean | expectation | expected value",
    "quantity variance": "variance",
    "quantity deviation": "standard deviation",
    "quantity second_moment": "second moment",
    "quantity probability": "probability",
    "quantity norm": "norm | length",
    "quantity absolute": "absolute value | magnitude",
    "quantity size": "size | cardinality",
    "quantity total": "sum to | sums to | summing to | with sum | add up to",
    r"compare \le": """
        at most | no more than | no larger than | no greater than | not exceeding | bounded above by
        | bounded from above by | upper bounded by | less than or equal to
    """,
    r"compare \ge": """
        at least | no less than | no smaller than | bounded below by | bounded from below by | lower bounded by
        | greater than or equal to
    """,
    "compare <": "less than | smaller than | below | strictly less than",
    "compare >": "greater than | larger than | more than | above | exceeding | strictly greater than",
    "compare =": "equal to | equal | exactly",
}
