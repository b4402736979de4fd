"""English phrases, in lower case and without hyphens. A final "s" is optional."""

WORDS = {
    "cue assume": """
        let | suppose | supposing | assume | assuming | assumed | fix | take | consider | given | provided | providing
        | as long as | so long as | as soon as | pick | choose | choosing | require | requiring | under the assumption
        | under the condition | draw | throughout | we are given | subject to | letting | imagine | say that
        | say we have | say | grab | select | suppose we have | assume we have | we have at hand | start with
        | start from | granted | hypothesis : | assumption : | hypotheses : | assumptions : | setting : | setup :
        | on condition | on the condition | under the hypothesis | under the assumptions | we work with | work with
        | picture | fixing | considering | picking | we observe | we flip | flip | toss | suppose given
        | sample independently | we dispose of | let us have | it is given | we are told | should | were | keep in mind
        | bear in mind | give me | hand me | be given | are given | given are | given is | remember
    """,
    "cue case": """
        if | when | whenever | in the case | in case | in the case where | in the case when | once | in the regime
        | in the special case
    """,
    "cue define": """
        set | put | write | writing | define | defining | defined | denote by | denoting | setting | putting | introduce
        | abbreviate | call | given by | update | update rule | iterate by | substituting | taking | we denote by
        | we denote | introducing | initialize | initialise
    """,
    "cue claim": """
        then | thus | hence | therefore | so | we have | we get | we obtain | we find | we see | one has | one gets
        | it follows | follows that | it holds | give | giving | yield | yielding | implies | imply | show that | shows
        | becomes | consequently | conclude | note that | notice | observe | clearly | in particular | lead to
        | equivalently | we know | we arrive | we can write | can be written | rewrite | tells us | we deduce | we claim
        | says | reads | states | asserts | guarantees | ensures | we can | we may | one can | one may | one obtains
        | one finds | one sees | one remarks | one checks | you get | you find | you have | we always have
        | we also have | we still have | we then have | it turns out | it comes | it is well known | it is known
        | it is easy to see | it is clear | there holds | we recall | we note | accordingly | whence | as a result
        | as a consequence | this means | we bound | we compute | we get that | we learn | we infer | we reach
        | we end up with | leaves | produces | establishes | proves | claim : | one always has | is true | it is true
        | prove that | prove | verify that | check that | establish | deduce | we should have | we would have | i claim
        | hereby | thereby | it results | confirm that | argue that | convince yourself | convince yourselves | derive
        | is fulfilled | we are assured | you see | you may use | you can | follows | follow that
    """,
    "cue reason": """
        since | because | using | use | used | by | applying | apply | due to | thanks to | recall | recalling
        | follows from | the fact | as we have | noting | from the | summing | adding | adding up | subtracting
        | dividing | multiplying | plugging | plugging in | expanding | rearranging | combining | integrating | squaring
        | exponentiating | telescoping | unrolling | iterating | comparing | averaging | optimizing | differentiating
        | bounding | splitting | exchanging | swapping | conditioning | centering | centring | completing | dropping
        | keeping | passing | chaining | evaluating | testing | inserting | owing to | in view of | according to | via
        | taking expectations | taking the expectation | taking logarithms | taking logs | taking square roots
        | taking the supremum | taking suprema | taking the infimum | taking the maximum | taking maxima
        | taking the minimum | taking norms | taking complements | taking probabilities | invoking | appealing to
        | through | decomposing
    """,
    "cue goal": """
        want | wish | would like | need | to show | to prove | must show | will show | suffices | enough to | goal | aim
        | solve | solving | to zero | equal to zero | equate | equating | only if | iff | if and only if | whether
        | for contradiction | the equation | the constraint | is called | is said | we say
    """,
    "with": """
        with | such that | s.t. | so that | satisfying | having | whose | for which | obeying | of which | verifying
        | possessing | fulfilling | that satisfy | that satisfies | which satisfy | which satisfies
        | with the property that | admitting | for whom | such as
    """,
    "with verb": """
        satisfy | satisfies | satisfied | has | have | obey | verify | verifies | possess | possesses | fulfil | fulfill
        | admit | enjoy | to have | to satisfy | happens to have | happen to have
    """,
    "cue where": """
        where | here | in which | for some | for a constant | for constants | this requires | this needs | this assumes
        | we have assumed | it is assumed | we assumed | this is for | the condition is | the only assumption is
        | we need only | all we need is
    """,
    "each": """
        for all | for every | for each | for any | for | at every | at each | for arbitrary | over all
        | for almost every | in each | in every | on each | on every | at all | at any | for whatever | whatever
        | whichever | whatever be | for both | across all | uniformly in | uniformly over | no matter which
    """,
    "copula": """
        be | is | are | denote | stand for | being | remain | lie | form | represent | to be | as | stay | stays
        | to denote | happens to be | happen to be | turns out to be | constitute | designate | denoting | means
        | standing for | stands for | was
    """,
    "namely": "that is , | i.e. | namely | meaning | in the sense that | in other words | which means | the following",
    "and": "and | but | as well as | together with | along with | while | whereas | plus | and also | yet",
    "they": "they | them | all of them | each of them | these | both of them | the two",
    "exists": "there exist | there exists | there is | there are | we can find | one can find | we can choose",
    "otherwise": "otherwise | else | in the other case",
    "back": """
        the last | the first | the second | the third | the final | this follows | this holds | this uses | we used
        | we have used | in the last | in the first | in the second | this is valid | this is true | this works | valid
        | the inequality holds | the bound holds | the identity holds | this inequality | this bound | this identity
        | that holds | it holds for | the above
    """,
    "aside": "think | see | e.g. | cf | for example | for instance | say ,",
    "hedge": """
        unless | except | approximately | roughly | nearly | almost | eventually | asymptotically | typically | usually
        | often | sometimes | on average | in expectation | with high probability | w.h.p. | with positive probability
        | locally | weakly | quasi | log | piecewise | fail | false | violated | up to | one of | some of | most
        | infinitely often | conditionally | conditional on | conditioned on | on the event | in the limit | either
        | for large | for small | for sufficiently | for at least | for most | but one | outside | near | might | may
        | could | no longer | no | none | at least one of | at most one of | centered at | centred at | around | about
    """,
    "negation": "not | or | never | neither | nor",
    "waiver": """
        need not | not necessarily | not assumed | not required | without assuming | possibly not | may not
        | no assumption of | not assumed to be | no assumption on | not supposed | not required to be | need not be
        | not necessarily be | no need for | we do not assume | do not assume | does not have to be | do not have to be
        | may or may not be | without any | without | regardless of | whether or not | not known to be
    """,
    "property pairwise": "pairwise independent",
    "property ball": """
        in the unit ball | in the euclidean unit ball | in the closed unit ball | the unit ball
        | the euclidean unit ball | the closed unit ball
    """,
    "needs ball": "in the unit ball of | in the unit ball in | in the euclidean unit ball of",
    "needs from": "from | maps | mapping from",
    "restricts": """
        sufficiently | large enough | small enough | large | small | optimal | stationary | orthonormal | eigenvector
        | singular | martingale | adapted | markov chain | unbiased | normalized | normalised | sorted | ordered
        | permutation | diagonal | stochastic | invertible | idempotent | linear | affine | even | odd | exchangeable
        | poisson | exponential | binomial | geometric | subexponential | density | solution | root | fixed point
        | largest | smallest | median | quantile | conjugate | dual | contraction | cover | net | separable | feasible
        | prime | distinct | strictly increasing sequence | homogeneous | subadditive | kernel | indicator | partition
        | complement | negatively | positively | correlated | monotone | monotonic | uniform | uniformly
        | the same distribution as | copy | copies | not exceed | optimum | optimality | bounded gradient
        | bounded derivative | isometry | isotropic | rotation | projector | stationary point | critical point
        | equilibrium | increasing order | decreasing order | tight | best | worst | nearest | closest | maximal
        | minimal | maximum | minimum | supremum | infimum | limit | inverse | covariance | rank | doubly | stable
        | consistent | realizable | realisable | sparse | balanced | periodic | submodular | exp concave | injective
        | bijection | surjective | onto itself | extreme | interior | boundary | opposite | parallel | collinear
        | proportional | similarly | same sign | comonotone | rearrangement | exhaustive | nested | converge | summable
        | multiple | divisible | divide | positive part | negative part | convex combination | convex hull
        | convex conjugate | distance
    """,
    "property norms": """
        a norm | any norm | arbitrary norm | general norm | dual norm | some norm | normed space | a general norm
    """,
    "property real": """
        real | real number | number | scalar | real valued | real constant | real scalar | reals numbers | numerical
        | finite real
    """,
    "property fixed": "constant | fixed | deterministic | nonrandom",
    "property integer": "integer | whole number",
    "property natural": "natural number | counting number | natural | count",
    "property count": "number of | horizon | sample size | dimension | batch size",
    "property positive": """
        positive | strictly positive | step size | stepsize | learning rate | radius | temperature | tolerance
        | accuracy | regularization parameter | regularisation parameter | strictly positives
    """,
    "property nonnegative": "nonnegative | positive or zero | positive or null | never negative",
    "property negative": "negative | strictly negative",
    "property nonpositive": "nonpositive",
    "property nonzero": "nonzero",
    "property chance": "probabilities | a probability | in the unit interval | the unit interval",
    "property binary": "binary | zero one | boolean",
    "property sign": "sign",
    "property vector": "vector | column vector | hilbert space | inner product space | euclidean space",
    "property matrix": "matrix | matrices",
    "property unit": "unit | unit norm | unit length | of unit norm | of unit length",
    "property symmetric": "symmetric",
    "property semidefinite": "positive semidefinite | psd | nonnegative definite | p.s.d.",
    "property orthogonal": "orthogonal | perpendicular | pairwise orthogonal | mutually orthogonal",
    "property set": """
        sets | index set | class | classes | subset | domain | finite class | hypothesis class | action set
        | decision set | alphabet
    """,
    "property sequence": "sequence | family | families | string | stream",
    "property entrywise": "entry | entries | coordinate | component | entrywise | coordinatewise | componentwise",
    "property fair": """
        with equal probability | equally likely | uniformly at random | with probability one half
        | each with equal probability | with equal probabilities | with equal chance
    """,
    "property finite": "finite | finitely many",
    "property nonempty": "nonempty | not empty | nonvoid",
    "property function": "function | map | mapping | functional",
    "property convex": "convex | convexity",
    "property concave": "concave | concavity",
    "property strongly_convex": "strongly convex | strong convexity",
    "property differentiable": "differentiable | twice differentiable",
    "property smooth": """
        smooth | smoothness | lipschitz gradient | lipschitz continuous gradient | lipschitz derivative
        | lipschitz smooth | gradient lipschitz
    """,
    "property lipschitz": "lipschitz | lipschitz continuous",
    "property nonexpansive": "nonexpansive",
    "property gradient": "gradient | derivative",
    "property increasing": """
        nondecreasing | monotone nondecreasing | monotonically nondecreasing | weakly increasing | never decreasing
    """,
    "property decreasing": """
        nonincreasing | monotone nonincreasing | monotonically nonincreasing | weakly decreasing | never increasing
    """,
    "property strictly_increasing": "strictly increasing",
    "property strictly_decreasing": "strictly decreasing",
    "property random": """
        random | random variable | r.v. | estimator | statistic | noise | observation | r.v | rv | random quantity
        | random element | random real | r.v.s. | r.v.s
    """,
    "property event": "event",
    "property disjoint": "disjoint | pairwise disjoint | mutually exclusive",
    "property independent": """
        independent | independently | independence | independent of each other | independent of one another
        | independent from each other
    """,
    "property identical": """
        identically distributed | the same distribution | the same law | a common distribution | identical distribution
        | equal in distribution
    """,
    "property iid": """
        i.i.d. | iid | i i d | independent copies | independent draws | independent samples | i.i.d
        | independent identically distributed
    """,
    "property uncorrelated": "uncorrelated | pairwise uncorrelated",
    "property centred": """
        centered | centred | zero mean | mean zero | zero expectation | expectation zero | zero means | centered at zero
        | centred at zero
    """,
    "property unit_variance": "unit variance",
    "property rademacher": """
        rademacher | random sign | uniform sign | uniform random sign | uniformly random sign | symmetric sign
        | fair sign
    """,
    "property bernoulli": "bernoulli | coin flip | coin toss | coin tosses",
    "property gaussian": "gaussian | normal random | normally distributed | normal variable | normal",
    "property standard_gaussian": "standard normal | standard gaussian | standard normally distributed",
    "property subgaussian": "subgaussian",
    "property sums_to_one": """
        sum to one | summing to one | sum to 1 | summing to 1 | add up to one | adding up to one | add up to 1
        | adding up to 1 | sums to one | sums to 1 | add to one | sum up to one | total one | sum equal to one
        | of total mass one | with total mass one | adds up to one | summing up to one | of sum one | of sum 1
    """,
    "property distribution": """
        probability distribution | probability weight | convex weight | probability mass function | probability simplex
        | the simplex | a probability distribution | a probability mass function | pmf | p.m.f. | discrete distribution
        | convex combination weights | convex coefficient | simplex | standard simplex | unit simplex
    """,
    "property absolute": "in absolute value | in magnitude | in modulus | in norm | in euclidean norm",
    "property average": """
        their average | their mean | their sample mean | their empirical mean | the sample mean | the sample average
        | their arithmetic mean | the empirical mean | the empirical average
    """,
    "property total": "their sum | their total",
    "needs parameter": """
        parameter | with modulus | lipschitz constant | success probability | smoothness constant | smoothness parameter
        | with parameter | bias | with constants | modulus | with rate | of parameter | of constant
        | with success probability | success parameter | with constant
    """,
    "needs proxy": "variance proxy | variance factor | variance parameter",
    "needs within": """
        in | values in | value in | taking values in | take values in | takes values in | lying in | lie in | lies in
        | belong to | belongs to | belonging to | supported on | supported in | bounded in | element of | elements of
        | range in | ranging over | drawn from | contained in | point of | points of | sitting in | sit in | living in
        | live in | valued in | take its values in | takes its values in | take their values in | taking its values in
        | taking value in | with values in | confined to | within | inside | ranges over | range over | stay in
        | stays in | into | taking the values | takes the values | take the values | taking only the values
        | takes only the values | chosen from | taken from | picked from | located in | falls in | fall in
        | in the interval
    """,
    "needs subset": "subset of | subsets of | contained in the set | part of | included in | subevent of",
    "needs on": "on | over | defined on | indexed by",
    "needs uniform": """
        uniform on | uniformly distributed on | uniformly from | uniform over | uniformly distributed over | uniform in
    """,
    "needs bounded": "bounded by | uniformly bounded by",
    "needs between": """
        between | lying between | lies between | lie between | bounded between | values between | taking values between
        | takes values between | take values between
    """,
    "needs norm_used": "with respect to | w.r.t. | in the norm | relative to | for the norm | under the norm",
    "needs independent_of": "independent of | independent from | independently of",
    "needs copy_of": "independent copy of | independent copies of | i.i.d. copies of",
    "needs orthogonal_to": "orthogonal to | perpendicular to",
    "needs has_minimiser": """
        minimizer | minimized at | minimum at | minimum point | minimum is attained at | minimum attained at
        | attains its minimum at | attain its minimum at
    """,
    "needs minimises": "minimizer of | minimize | minimizes | minimizing | minimum point of | minimizers of",
    "needs maximises": "maximizer of | maximize | maximizes | maximizing",
    "property global": "global | globally | unique",
    "property none_of": "none of | none of the | neither of",
    "property continuous": "continuous",
    "property empty": "empty",
    "property identity": "identity matrix | identity",
    "property strictly_convex": "strictly convex",
    "property strictly_concave": "strictly concave",
    "property definite": "positive definite",
    "property rising": "increasing | monotone increasing | monotonically increasing",
    "property falling": "decreasing | monotone decreasing | monotonically decreasing",
    "property weights": "probability vector | a probability vector | distribution vector",
    "property isometric": "orthogonal matrix | orthogonal matrices",
    "property unknown": """
        normalization | normalisation | normalizing | normalising | sorting | rescaling | reordering | relabelling
        | relabeling | without loss of generality | w.l.o.g. | wlog
    """,
    "needs subgradient": "subgradient of | subgradients of",
    "needs gradient_of": "gradient of",
    "needs estimates": "unbiased estimator of | unbiased estimate of | unbiased for | unbiased estimator for",
    "needs projection": "projection of",
    "needs at": "at | onto | at the point | at a point",
    "needs mean_of": "mean of | expectation of | expected value of",
    "needs variance_of": "variance of",
    "needs vanishes": "vanishing at | vanish at | vanishes at | zero at | null at",
    "needs fixed_by": "fixed point of",
    "needs average": "average of | sample mean of | empirical mean of | arithmetic mean of | sample average of",
    "needs total": "sum of",
    "needs law": """
        distributed as | distributed according to | with law | with distribution | has law | has distribution
        | following the law
    """,
    "needs projects": "projection onto | projection on | projection operator onto | projector onto",
    "needs strictly_between": """
        strictly between | lies strictly between | lie strictly between | lying strictly between
    """,
    "needs radius": """
        in the ball of radius | in the euclidean ball of radius | in the closed ball of radius
        | lie in the ball of radius | lie in the euclidean ball of radius | lie in the closed ball of radius
        | lies in the ball of radius | lies in the euclidean ball of radius | lies in the closed ball of radius
    """,
    "quantity mean": "mean | expectation | expected value | expected values | average value",
    "quantity variance": "variance",
    "quantity deviation": "standard deviation",
    "quantity second_moment": "second moment",
    "quantity probability": "probability",
    "quantity norm": "norm | length | euclidean norm | euclidean length",
    "quantity absolute": "absolute value | magnitude",
    "quantity size": "size | cardinality",
    "quantity total": """
        sum to | sums to | summing to | with sum | add up to | sum | total | summing up to | adding up to
    """,
    r"compare \le": """
        at most | no more than | no larger than | no greater than | not exceeding | bounded above by
        | bounded from above by | upper bounded by | less than or equal to | does not exceed | do not exceed
        | never exceeds | never exceed | not larger than | not greater than | not more than | no bigger than
        | smaller than or equal to | capped at | dominated by | majorized by
    """,
    r"compare \ge": """
        at least | no less than | no smaller than | bounded below by | bounded from below by | lower bounded by
        | greater than or equal to | not less than | not smaller than | never below | larger than or equal to
    """,
    "compare <": "less than | smaller than | below | strictly less than | strictly smaller than | strictly below",
    "compare >": """
        greater than | larger than | more than | above | exceeding | strictly greater than | bigger than | exceed
        | strictly larger than
    """,
    "compare =": "equal to | equal | exactly",
}
