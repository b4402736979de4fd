"""English words that constrain nothing. A noun may be used again to refer to its subject: "the weights".

A word belongs here only if calling a symbol by it can never be what makes an inequality true.
"""

WORDS = {
    "plain": """
        a | a probability space | a.s. | absolutely | actual | actually | additional | additionally | adversarial
        | again | alike | all | almost everywhere | almost surely | already | also | always | an | another | any
        | anyone | anything | anyway | arbitrarily | arbitrarily correlated | arbitrarily dependent | arbitrary
        | arbitrary joint distribution | array | as always | as before | as usual | associated | assumption
        | at all times | at hand | at once | auxiliary | bad | basic | basically | besides | borel | both | bounded
        | briefly | bring | brings | bunch | called | certainly | chosen | claim | classic | classical | clean | closed
        | collected | collection | come | comes | common | compact | completely | concerned | condition | considered
        | continuously | corollary | correlated or not | corresponding | crucial | cumulative | current | daily
        | defined as usual | defined on a common probability space | defined on a probability space
        | defined on one probability space | defined on the same probability space | denoted | dependent | desired | did
        | dimensional | directly | discrete | do | does | dot product | drawn | each | each one | earned | easily | easy
        | empirical | endowed with | entirely | equipped with | estimated | euclidean | ever | every | everything
        | everywhere | evidently | exercise | exist | extra | fact | fairly | familiar | famous | favorite | favourable
        | favourite | few | final | finally | finite first moment | finite fourth moment | finite moment | first
        | first moment | firstly | fitted | for the euclidean distance | for the euclidean norm | former | four
        | fourth moment | free | freely | fresh | friendly | further | furthermore | future | gathered | general
        | generated | generic | get | gets | given number | go | goes | good | got | hand | hand picked | handy
        | harmless | he | held | her | hidden | him | his | hold | holds | how | however | however correlated | humble
        | i | identically | immediate | immediately | important | in a common probability space | in a probability space
        | in addition | in euclidean distance | in general | in the euclidean norm | in the same probability space
        | incurred | indeed | independence is not assumed | independent or not | individual | induced norm | initial
        | inner product | innocent | instantaneous | integrable | interesting | involved | is verified | it | its
        | its norm | itself | jointly | jointly distributed | just | keep | kept | kindly | know | known | known to
        | labeled | labelled | last | lastly | latent | latter | learned | learnt | lemma | like | liked | list | listed
        | little | look | looks | lower semicontinuous | lucky | made | main | make | makes | many | maybe | me
        | meanwhile | measurable | measure distance | measure distances | measure length | measure lengths | measured
        | meet | mentioned | merely | mind | modified | moment | moment generating function | moments of all orders
        | moreover | much | must | mutually | my | named | neat | necessarily | nevertheless | new | next | nice
        | no assumption is made on | no further assumption | no independence | no independence assumed
        | no independence is assumed | no independence is assumed between | no independence is needed
        | no independence is required | noisy | nominal | nonetheless | note | nothing | nothing is assumed about | now
        | numbered | observed | obviously | occur | of | of a probability space | of any sign | of any signs
        | of arbitrary sign | of arbitrary signs | of course | of either sign | of equal length
        | of one probability space | of some probability space | of the same dimension | of the same length
        | of the same probability space | of the same size | offline | ok | okay | old | old fashioned
        | on a common probability space | on a common space | on a probability space | on its domain
        | on one probability space | on some probability space | on the same probability space | on the same space
        | on the whole space | one | online | only | ordinary | other | otherwise arbitrary | our | ourselves | paid
        | pair | particular | past | per | perfectly | perhaps | perturbed | picked | plain | plainly | played | please
        | pointwise | population | possibly | possibly correlated | possibly dependent | potentially | predicted
        | preferred | pretty | previous | private | probability space | produced | proper | proposition | public
        | quickly | quite | rather | raw | readily | real life | really | recap | received | recorded | regarded
        | regarding the euclidean norm | relevant | remark | reported | respective | respectively | returned | revealed
        | running | s | said | second | secondly | seen | selected | several | shall | she | shifted | shown | simple
        | simply | single | so called | some | something | somewhat | specific | square integrable | square summable
        | standard | standard inner product | step | still | stored | successive | such | suffered | supposed | surely
        | taken | tame | test | that | the | the euclidean norm | their | themselves | theorem | there | think | third
        | third moment | this | those | three | throughout its domain | to | too | totally | toy | trained | training
        | true | tuple | two | unbounded | unconstrained | under the euclidean norm | underlying | unknown | unlucky
        | unrelated | unrestricted | unspecified | updated | us | useful | usual | value | valued | very | viewed
        | visible | we | well | well defined | well known | what | whatsoever | which | who | why | will
        | with an arbitrary joint distribution | with any joint distribution | with arbitrary dependence
        | with certainty | with no independence assumption | with probability 1 | with probability one
        | with respect to the euclidean norm | with the euclidean norm | with the standard inner product
        | with the usual inner product | written | you | your | yourself | no matter how | no matter what | do not know
        | does not matter | matter | clever | summation | multiply out | twice continuously | the same space
        | same space | the same probability space | same probability space | the same set | same set | the same length
        | the same dimension | about the origin | around the origin | centered at the origin | centred at the origin
        | know about | much about | stack | store | track | collect | gather | compare | examine | study | inspect
        | regard | receive | reveal | feed | produce | enter | appear | arise | arrive | come in | available | present
        | at our disposal | of interest | in question | in play | under study | as above | as follows | at will
        | as you like | you like | whichever you like | of your choice
    """,
    "noun": """
        action | action value | activation | actor | addend | adjustment | advantage | adversary | age | agent
        | algorithm | allocation | amount | amplitude | analysis | anchor | answer | argument | arm | arrival | asset
        | atom | attention | author | averaging | backup | ball | ballot | band | bandit | bandwidth | base | baseline
        | batch | benchmark | bet | bias term | bin | block | board | bonus | bucket | budget | buffer | calculation
        | candidate | capacity | category | cell | channel | chapter | charge | checkpoint | choice | classification
        | classifier | client | clipping | cluster | code | codeword | coefficient | coin | committee | comparator
        | competitor | completeness | computation | confidence level | confidence parameter | constant term | context
        | correction | cost | course | covariate | criterion | critic | customer | cutoff | damping | data | data point
        | datapoint | dataset | datum | day | deadline | decay | decision | decoder | decrement | deficit | degree
        | delay | demand | depth | design | destination | device | dial | dice | die | direction | discount
        | discount factor | discounting | disturbance | document | dose | drift | dropout | duration | edge | effect
        | eigenvalue | element | embedding | encoder | end | energy | ensemble | environment | episode | epoch | error
        | error term | estimate | estimation | exam | example | expense | expert | exploitation | exploration | exponent
        | expression | factor | failure | failure probability | fairness | feature | fee | filter | fluctuation | force
        | forecast | formula | gain | game | gap | generalisation | generalization | ghost | ghost sample | grade
        | gradient estimate | gram | grid | group | guess | guesses | head | height | hessian | hinge | homework
        | hyperparameter | hypotheses | hypothesis | idea | image | importance | income | increment | index | indices
        | inequality | ingredient | input | instance | instrument | intercept | interval | item | iterate | iteration
        | job | key | kind | knob | label | lasso | layer | leaf | leakage | learner | learning | lecture | letter
        | level | lever | lifetime | line | link | load | location | logistic | logit | lookahead | loss | losses
        | machine | margin | mark | measurement | member | message | method | minibatch | mismatch | mixing
        | mixing weight | mixture weight | model | momentum | move | multiplier | network | neuron | node | object
        | objective | offset | opponent | optimisation | optimization | option | order | outcome | output | overshoot
        | packet | paper | parameter vector | part | particle | path | patient | pattern | payoff | payout | penalties
        | penalty | perceptron | period | perturbation | phase | piece | pivot | pixel | play | player | point
        | policies | policy | poll | portfolio | position | potential | power | precision | prediction | predictor
        | preference | pressure | price | privacy | problem | procedure | profile | profit | proof | prototype | pull
        | pull count | pupil | purpose | quantities | quantity | queries | query | question | queue | range | rate
        | rating | reader | reading | readout | real line | record | recurrence | recursion | referee | reference
        | region | regression | regressor | regret | regularisation | regulariser | regularization | regularizer
        | repetition | replicate | representation | residual | resource | response | restart | return | revenue | reward
        | ridge | risk | rollout | round | rule | run | sake | salary | sample | sample point | satisfaction | scale
        | schedule | scheme | score | section | seed | segment | sensitivity | sensor | sentence | server | service
        | share | shift | side | signal | site | slack | slide | slope | slot | smoothing | snapshot | source | space
        | spectrum | speed | stage | stake | start | state | step index | stochastic gradient | stock | story
        | strategies | strategy | student | stump | success | summand | summary | supply | surplus | surrogate | survey
        | symbol | table | tail | tally | target | task | tax | teacher | template | term | thing | threshold | time
        | time step | today | token | tool | trajectory | transform | transition | treatment | tree | trial | trick
        | trust | tube | tuning parameter | type | update direction | urn | user | utilities | utility | value function
        | variable | velocity | vertex | visit | visit count | vote | voter | waiting | walker | warmup | wealth | week
        | weight | weight decay | weight vector | welfare | width | window | word | worker | zone | centre | center
        | hyperplane | residue | opinion | advice | quote | bid | offer | valuation | premium | claim size | latency
        | runtime | multiplicand | operand | noise level | trade off | tradeoff | subroutine | oracle | comparison point
        | test point | query point | starting point
    """,
}
