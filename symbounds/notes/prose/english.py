"""English phrases, in lower case and without hyphens. A final "s" is optional."""

WORDS = {
    "cue introduce": """
        let | fix | take | pick | choose | draw | select | letting | fixing | choosing | given | consider
        | treat | regard
    """,
    "cue assume": """
        suppose | supposing | assume | assuming | assumed | provided | as long as | so long as | require | requiring
        | under the assumption | under the condition | under the hypothesis | we are given | suppose we have
        | assume we have | say we have
    """,
    "cue case": "if | when | whenever | in the case | in case | in the case where | in the case when | in the regime",
    "cue define": """
        set | put | write | writing | define | defining | defined | denote by | denoting | setting | putting | introduce
        | abbreviate | update rule | taking | introducing | initialize | initialise | definition of
    """,
    "cue claim": """
        then | thus | hence | therefore | so | we have | we get | we obtain | we find | we see | one has | one gets
        | it follows | follows that | it holds | give | giving | yield | yielding | implies | imply | show that | shows
        | becomes | consequently | conclude | note that | notice | observe | clearly | in particular | lead to
        | leading to | equivalently | we know | we arrive | we can write | can be written | rewrite | rewritten
        | tells us | we deduce | says | states | guarantees | ensures | one obtains | one finds | one sees | you get
        | we also have | we then have | it turns out | it is known | it is easy to see | it is clear | we note
        | whence | as a result | this means | we compute | to get | to obtain | to find | simplifies to | reduces to
        | prove that | verify that | check that | deduce | indeed | finally | similarly | it can be shown
        | leads to | easy to check | easy to verify | easy to show | straightforward to check
        | straightforward to verify | straightforward to show | not hard to see | not hard to show
        | not difficult to see | not difficult to show
    """,
    "cue reason": """
        since | because | using | use | used | by | applying | apply | due to | thanks to | recall | recalling
        | follows from | the fact | noting | summing | adding | subtracting | dividing | multiplying | plugging
        | substituting | expanding | expand | rearranging | combining | integrating | differentiating | squaring
        | exponentiating | telescoping | unrolling | iterating | averaging | simplifying | simplify | inserting
        | in view of | according to | taking expectations | taking the expectation | taking logarithms | taking logs
        | taking the log | taking the derivative | taking derivatives | taking the gradient | taking the limit
        | taking square roots | taking the supremum | taking the maximum | taking norms | by definition of
        | by the definition of | from the definition of | using the definition of | putting everything together
        | putting it all together
    """,
    "cue goal": """
        to show | to prove | must show | will show | will prove | we claim | suffices | enough to | want to show
        | need to show | want to prove | need to prove | goal | whether
    """,
    "cue pose": """
        want | wish | would like | we need | solve | solving | to zero | equal to zero | equate | equating | only if
        | iff | if and only if | the equation | the constraint | is called | is said | we say | find all | we call
        | solution of | solutions of | solution to | solutions to | the condition | the event | null hypothesis
        | to test | we seek | subject to
    """,
    "cue deny": """
        not true | is false | not the case | cannot assume | cannot conclude | does not hold | does not follow
        | does not imply | is wrong | incorrect | mistake | tempting | naive | naively | fallacy | bogus | erroneous
        | not in general | not generally | not always
    """,
    "cue remark": "with equality | equality holds | equality if | equality when | is tight | is attained | is achieved",
    "cue where": "where | here | in which",
    "with": """
        with | such that | s.t. | so that | satisfying | having | whose | for which | obeying | of which | that satisfy
        | that satisfies | which satisfy | which satisfies | satisfy | satisfies | has | have | obey | admit | to have
        | to satisfy
    """,
    "with demand": "must satisfy | should satisfy | has to satisfy | must obey | has to obey | so as to have",
    "unknown demand": """
        balancing | condition reads | stability condition | optimality condition | as soon as | until | on the region
        | order condition | cross at | intersect at
    """,
    "each all": """
        for all | for every | for each | for any | at every | at each | for arbitrary | in each | in every | and all
    """,
    "each": "for",
    "exists": "for some | for a constant | for constants | there exist | there is | there are | we can find | some",
    "copula": "be | is | are | denote | stand for | being | remain | form | represent | to be | stay | to denote | was",
    "and": "and | but | as well as | together with | along with | while | whereas",
    "they": "they | them | all of them | each of them | both | both of them",
    "otherwise": "otherwise | else | in the other case | if not | in the remaining case | in the opposite case",
    "turn": "conversely | instead | on the other hand | now suppose | now assume | in general | in the general case",
    "case": "case | subcase | base case | inductive step | induction step",
    "lasting": "throughout | from now on | henceforth | in what follows | in the sequel | always assume",
    "hides": "hide | hiding | suppress | suppresses | suppressing",
    "absurd": "contradiction | contradict | contradicting | absurd | impossible",
    "back": """
        the last | the first | the second | the third | the final | this follows | this uses | we used | we have used
        | in the last | in the first | in the second
    """,
    "holds": "this holds | this is valid | this is true | this requires | this assumes | which holds | valid | holds",
    "aside": "see | e.g. | cf | for example | for instance | say",
    "hedge late": """
        eventually | asymptotically | asymptotically in | in the limit | in the limit of small | in the limit of large
        | for large | for small
    """,
    "hedge scaled": """
        up to factors free of | up to a factor free of | up to factors independent of | up to a factor independent of
        | up to factors not depending on | up to factors that do not depend on | up to a constant independent of
    """,
    "hedge normalised": "up to normalization | up to normalisation | up to a constant factor | up to constant factors",
    "restricts late": "limit | converge",
    "conditioned": """
        expectation given | conditional expectation given | expectation conditional on | expectation conditioned on
        | expectation conditionally on | conditional expectation with respect to | conditional expectation on
    """,
    "hedge": """
        unless | except | approximately | roughly | nearly | almost | typically | usually
        | often | sometimes | on average | in expectation | with high probability | w.h.p. | with probability | locally
        | local | weakly | quasi | log | piecewise | fail | false | violated | up to | one of | some of | most | or
        | conditionally | conditional on | conditioned on | on the event | either
        | outside | near | might | could | no longer | no | none | at least one
        | at most one | centered at | centred at | apart from | approximate minimizer | approximate maximizer
        | regularized minimizer | constrained minimizer | truncated gaussian | truncated normal
        | truncated standard gaussian | truncated standard normal | convex in each | separately convex
    """,
    "negation": "not | never | neither | nor",
    "waiver": """
        need not | not necessarily | not assumed | not required | without assuming | possibly not | may not
        | do not assume | does not have to be | do not have to be | may or may not be | whether or not
    """,
    "plain": """
        a | an | the | any | all | each | every | this | that | these | those | its | their | our | we | us | let us
        | one | it | which | also | now | first | next | further | furthermore | moreover | again | still | just | only
        | simply | always | can | may | must | will | shall | do | does | to | as | following | as follows | here is
        | same | two | three | four | other | another | arbitrary | arbitrarily | given by | respectively
        | here are | corresponding | mutually | jointly | identically | bounded | almost surely
        | a.s. | with probability one | with probability 1 | everywhere | closed | compact | proper | twice continuously
        | continuously | well defined | dimensional | on the same probability space | in a common probability space
        | on a common probability space | on a probability space | euclidean | the euclidean norm
        | in the euclidean norm | with the euclidean norm | with respect to the euclidean norm | equipped with
        | the standard inner product | its norm | usual | possibly | dependent | possibly dependent | value | valued
        | there | new | unknown | known | true | of the same length | of the same dimension | drawn | chosen | lemma
        | theorem | assumption | under | hold | on the same space | a given | any given | the given | joint
        | marginal | conditionals | written | denoted | sub
        | entropy | shannon entropy | entropies
        | shannon entropies | mutual information
        | with positive probability | with full support | of full support | step | at hand | square | index | indices
        | each of | all of | a second | a third | a further | jointly distributed | as usual | defined as usual
        | latent variable | of the latent variable | free variable | real variable
        | induced by the euclidean norm
        | a prime denotes the transpose | prime denotes transpose | primes denote transposes
        | a prime denotes transposition | primes denote transposition | the prime denotes the transpose
    """,
    "plain nats": "natural logarithm | logarithms are natural | in nats | with natural logarithms",
    "of": "of",
    "comma": "i.e. | namely",
    "unknown": """
        linear network | linear layer | linear model | linear regression | linear system | single unit | log likelihood
        | log loss | log density | log partition | log sum exp | log determinant | change of variables formula
    """,
    "property pairwise": "pairwise independent",
    "property ball": "in the unit ball | in the euclidean unit ball | in the closed unit ball",
    "property any_sign": "either sign | any sign | arbitrary sign | of either sign | of any sign | of arbitrary sign",
    "property complex": "complex | imaginary | euler formula | fourier | modulo | mod | congruent | finite field",
    "property logarithm": "logarithm to base | base 2 | base two | logarithm base | in bits",
    "needs function_of": "function of | depends on | depend on | depending on | depends only on | depending only on",
    "restricts": """
        sufficiently | small enough | optimal | optimum | stationary | orthonormal | eigenvector
        | eigenvalue | singular | markov chain | markov property | unbiased | normalized | normalised
        | sorted | ordered | permutation | linear | affine | even | odd | prime | exchangeable
        | maximum | minimum | supremum | infimum | inverse | rank | realizable | realisable | sparse
        | balanced | periodic | injective | bijection | interior | boundary | parallel | collinear | proportional
        | same sign | nested | divisible | positive part | negative part | convex combination | convex hull
        | conjugate | indicator | one hot | root | vanish | vanishes | absorb | absorbing | absorbed | ignoring
        | ignore | neglect | neglecting | dropping | omit | omitting | plus or minus | integer part | symmetry
        | skew | standardized | standardised | rounding | rounded | relabel | rename | renaming
        | redefine | abuse | change of variable | substitution | approximation | approximate | first order | residual
        | diagonal entries | diagonal entry | diagonal element | off diagonal | block diagonal | the diagonal of
        | on the diagonal | unit diagonal | zero diagonal | triangular | toeplitz | circulant | tridiagonal | nilpotent
        | commute | commuting | stochastic matrix | stochastic matrices | doubly stochastic | diagonally dominant
        | projection | without loss of generality | wlog | w.l.o.g. | restrict attention | restrict our attention
        | restrict ourselves | we normalize | we normalise | we center | we centre | we clip | we rescale | we sort
        | sort them | cyclic | cyclically | halving | doubling
    """,
    "property norms": """
        a norm | any norm | arbitrary norm | general norm | dual norm | some norm | normed space | a general norm
        | banach space
    """,
    "property real": "real | real number | number | scalar | real valued | real constant | real scalar",
    "property fixed": """
        constant | fixed | deterministic | nonrandom | universal constant | absolute constant | numerical constant
    """,
    "property integer": "integer | whole number",
    "property natural": "natural number | counting number | natural | count",
    "property count": "number of | horizon | sample size | dimension | batch size",
    "property positive": """
        positive | strictly positive | step size | stepsize | learning rate | radius | temperature | tolerance
        | accuracy | regularization parameter | regularisation parameter | the condition number | bandwidth
    """,
    "property nonnegative": "nonnegative | positive or zero",
    "property negative": "negative | strictly negative",
    "property nonpositive": "nonpositive",
    "property nonzero": "nonzero",
    "property chance": """
        probabilities | a probability | the probability that | in the unit interval | the unit interval
        | discount factor
    """,
    "property binary": "binary | zero one | boolean",
    "property sign": "sign",
    "property vector": "vector | column vector | hilbert space | inner product space | euclidean space",
    "property matrix": "matrix | matrices | square matrix | square matrices",
    "property invertible": "invertible | nonsingular | invertible matrix | invertible matrices | regular matrix",
    "property full_rank": "full rank | of full rank",
    "property column_rank": "full column rank | of full column rank | linearly independent columns",
    "property row_rank": "full row rank | of full row rank | linearly independent rows",
    "property skew": "skew symmetric | antisymmetric | skewsymmetric",
    "property diagonal": "diagonal",
    "property lower_triangular": "lower triangular",
    "property upper_triangular": "upper triangular",
    "property positive_diagonal": """
        positive diagonal entries | positive diagonal elements | strictly positive diagonal entries
        | positive entries on the diagonal | with positive diagonal | with a positive diagonal
    """,
    "property gram": "kernel matrix | gram matrix",
    "property idempotent": "idempotent",
    "property projector": """
        orthogonal projection matrix | orthogonal projector | orthogonal projection matrices | orthoprojector
    """,
    "property orthogonal_projection": "orthogonal projection",
    "property negative_definite": "negative definite",
    "property negative_semidefinite": "negative semidefinite",
    "property rotation": "orthogonal matrix | orthogonal matrices | orthonormal matrix",
    "property coisometric": "orthonormal rows",
    "property spectral_norm": """
        the spectral norm | for the spectral norm | the operator norm | for the operator norm
    """,
    "property frobenius_norm": "the frobenius norm | for the frobenius norm",
    "property nuclear_norm": "the nuclear norm | for the nuclear norm | the trace norm",
    "property determinant": "the determinant | for the determinant",
    "property trace": "the trace | for the trace",
    "property least_eigenvalue": "the smallest eigenvalue | for the smallest eigenvalue | the minimum eigenvalue",
    "property largest_eigenvalue": "the largest eigenvalue | for the largest eigenvalue | the maximum eigenvalue",
    "needs eigmin_of": "the smallest eigenvalue of | the minimum eigenvalue of | the least eigenvalue of",
    "needs eigmax_of": "the largest eigenvalue of | the maximum eigenvalue of | the top eigenvalue of",
    "needs operator_norm_of": "the spectral norm of | the operator norm of | the largest singular value of",
    "needs spectrum_in": """
        with eigenvalues in | all eigenvalues in | eigenvalues in
        | eigenvalues lie in | eigenvalues lying in | eigenvalues are in | spectrum in
        | spectrum contained in | eigenvalues in the interval
    """,
    "needs eigenvector": "eigenvector of",
    "needs eigenvalue": "with eigenvalue | for the eigenvalue | associated with the eigenvalue",
    "quantity operator_norm": "spectral norm | operator norm | largest singular value",
    "quantity entry_norm": "frobenius norm",
    "quantity det": "determinant",
    "quantity tr": "trace",
    "quantity eigmin": "smallest eigenvalue | minimum eigenvalue | least eigenvalue",
    "quantity eigmax": "largest eigenvalue | maximum eigenvalue | top eigenvalue",
    "property ones": "all ones vector | vector of ones | vector of all ones | all one vector",
    "needs smooth_in": """
        differentiable in | differentiable with respect to | differentiable in the real parameter
        | differentiable in the parameter | differentiable function of
    """,
    "needs rows": "rows | rows are | row vectors | th row | th row is",
    "needs columns": "columns | columns are | th column | th column is",
    "quantity covariance": "covariance | covariance matrix | covariance matrices",
    "property unit": "unit | unit norm | unit length | of unit norm | of unit length",
    "property symmetric": "symmetric",
    "property semidefinite": """
        positive semidefinite | psd | nonnegative definite | p.s.d.
    """,
    "property orthogonal": "orthogonal | perpendicular | at right angles | pairwise orthogonal | mutually orthogonal",
    "property set": """
        sets | index set | class | classes | subset | domain | finite class | hypothesis class | action set
        | decision set | alphabet | open ball | closed ball | unit ball | unit open ball | unit closed ball
    """,
    "property sequence": "sequence | family | families",
    "property entrywise": "entry | entries | coordinate | component | entrywise | coordinatewise | componentwise",
    "property fair": """
        with equal probability | equally likely | uniformly at random | with probability one half
        | each with equal probability | with equal probabilities | with equal chance
    """,
    "property finite": "finite | finitely many",
    "property nonempty": "nonempty | not empty",
    "property function": """
        function | map | mapping | functional | curve | objective function | likelihood function
        | attain its minimum | attains its minimum | attain its maximum | attains its maximum
    """,
    "property convex": "convex | convexity",
    "property concave": "concave | concavity",
    "property strongly_convex": "strongly convex | strong convexity",
    "property differentiable": "differentiable",
    "property differentiable_2": "twice differentiable | twice continuously differentiable",
    "property differentiable_3": "three times differentiable | three times continuously differentiable",
    "property differentiable_4": """
        four times differentiable | four times continuously differentiable | infinitely differentiable
    """,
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
        random | random variable | r.v. | r.v.s. | rv | estimator | statistic
    """,
    "property integrable": "integrable | square integrable",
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
    "property gaussian": """
        gaussian | normal distribution | gaussian distribution | normal random | normally distributed | normal variable
        | normal
    """,
    "property standard_gaussian": "standard normal | standard gaussian | standard normally distributed",
    "property subgaussian": "subgaussian",
    "property sums_to_one": """
        sum to one | summing to one | sum to 1 | summing to 1 | add up to one | adding up to one | add up to 1
        | adding up to 1 | sums to one | sums to 1 | add to one | sum up to one | total one | sum equal to one
        | of total mass one | with total mass one | adds up to one | summing up to one | of sum one | of sum 1
    """,
    "property distribution": """
        probability distribution | probability weight | convex weight | probability simplex | the simplex | distribution
        | a probability distribution | convex combination weights | convex coefficient | simplex | standard simplex
        | unit simplex
    """,
    "property mass": """
        probability mass function | a probability mass function | mass function | pmf | p.m.f. | discrete distribution
    """,
    "property density": """
        density | densities | probability density | a probability density | probability densities | pdf | p.d.f.
        | continuous density | continuous densities
        | density function | probability density function | a probability density function
    """,
    "property discrete": """
        discrete | on finite sets | on a finite set | on the finite set | on a finite alphabet | on finite alphabets
        | with values in finite sets | with values in a finite set | finitely valued | finite valued
        | taking finitely many values | take finitely many values | takes finitely many values
        | with finite range | with finite support | taking values in finite sets | taking values in a finite set
    """,
    "property algebra": "algebra | sigma algebra | sigma field | field",
    "property filtration": "filtration",
    "property measurable": "measurable",
    "needs measurable": "measurable with respect to | measurable w.r.t.",
    "needs adapted": "adapted to | adapted with respect to",
    "property martingale": "martingale",
    "property differences": "martingale difference | martingale difference sequence",
    "needs independent_given": """
        conditionally independent given | independent given | independent conditionally on | independent conditional on
    """,
    "property large": "large enough | sufficiently large",
    "property endless": """
        tend to infinity | tends to infinity | go to infinity | goes to infinity | tending to infinity
    """,
    "property poisson": "poisson | poisson distribution | poisson distributed",
    "property exponential": "exponentially distributed | exponential distribution | exponential random",
    "property binomial_law": "binomial distribution | binomially distributed | binomial random",
    "property gamma_law": "gamma distribution | gamma distributed | gamma prior | gamma random",
    "property beta_law": "beta distribution | beta distributed | beta prior | beta random",
    "needs exponential": "exponential with rate",
    "needs geometric_on": """
        geometric on | geometrically distributed on | geometric distribution on | geometric random variable on
    """,
    "property flat": "uniform distribution on the same set | uniform distribution on the same points",
    "needs running": "proportionality is in | proportionality in | with proportionality in | as functions of",
    "property differential": "differential entropy | differential entropies",
    "property absolute": "in absolute value | in magnitude | in modulus | in norm | in euclidean norm",
    "property average": """
        their average | their mean | their sample mean | their empirical mean | the sample mean | the sample average
        | their arithmetic mean | the empirical mean | the empirical average
    """,
    "property total": "their sum | their total",
    "needs parameter": """
        parameter | with modulus | lipschitz constant | success probability | smoothness constant | smoothness parameter
        | with parameter | bias | with constants | modulus | with rate | of parameter | of constant
        | with success probability | success parameter | with constant | with shape | and rate
    """,
    "needs proxy": "variance proxy | variance factor | variance parameter",
    "needs within": """
        in | values in | value in | taking values in | take values in | takes values in | lying in | lie in | lies in
        | belong to | belongs to | belonging to | supported on | supported in | bounded in | element of | elements of
        | contained in | point of | points of | with values in | in the interval | taking the values | takes the values
    """,
    "needs subset": "subset of | subsets of | contained in the set | part of | included in | subevent of",
    "needs on": "on | over | defined on | indexed by",
    "needs uniform": """
        uniform on | uniformly distributed on | uniformly from | uniform over | uniformly distributed over | uniform in
        | uniform distribution on | uniform distribution over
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
    "property continuous": "continuous",
    "property identity": "identity matrix | identity",
    "property strictly_convex": "strictly convex",
    "property strictly_concave": "strictly concave",
    "property definite": "positive definite | spd | p.d. | strictly positive definite",
    "property rising": "increasing | monotone increasing | monotonically increasing",
    "property falling": "decreasing | monotone decreasing | monotonically decreasing",
    "property weights": "probability vector | a probability vector | distribution vector",
    "property isometric": "orthonormal columns",
    "needs subgradient": "subgradient of | subgradients of",
    "needs gradient_of": "gradient of",
    "needs estimates": "unbiased estimator of | unbiased estimate of | unbiased for | unbiased estimator for",
    "needs projection": "projection of | orthogonal projection of",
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
    "needs projects": """
        projection onto | projection on | projection operator onto | projector onto | orthogonal projection onto
    """,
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
    "quantity diameter": "diameter",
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

STATEMENTS = frozenset(
    {"equation", "inequality", "condition", "constraint", "relation", "recursion", "recurrence", "system", "dynamic"}
)
"""Words that name a whole formula."""
RESULTS = frozenset(
    """
    inequality inequalities lemma theorem proposition corollary formula rule law identity bound expansion series
    calculation computation algebra definition linearity convexity concavity monotonicity independence smoothness
    cauchy schwarz jensen markov chebyshev hoeffding chernoff bernstein young lder holder minkowski taylor stirling
    bayes fubini pythagoras gm tower integration differentiation
    """.split()  # noqa: SIM905
)
"""Words that name a general result or a way of working, which puts no condition on a step."""
OF_THE_ARGUMENT = frozenset(
    """
    term summand sum integral factor expression line side hand left right numerator denominator proof argument result
    claim fact word addition summary short simplicity convenience brevity clarity completeness notation order turn
    detail section chapter lecture figure end way form reason purpose reference above previous together
    simplification manipulation rearrangement cancellation work effort mind place
    keeping collecting cancelling canceling factoring grouping completing comparing evaluating computing
    desired required wanted needed promised asserted announced shown done check verify altogether consequence
    observation estimate idea key main crucial useful standard elementary routine calculus
    """.split()  # noqa: SIM905
)
"""Words for the parts of an argument and for its manner, which say nothing of its symbols."""
