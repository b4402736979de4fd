"""Japanese phrases. Most cues close their clause."""

WORDS = {
    "closing assume": """
        とする | とし | とすると | とすれば | と仮定 | を仮定 | を満たす | をみたす | を満たし | として | をとる
        | を固定
    """,
    "closing case": "ならば | なら | のとき | であるとき | の場合",
    "closing define": """
        とおく | と置く | とおき | と置き | とおくと | と置くと | と定義 | と定める | で定義 | と表す | で定められ
    """,
    "closing reason": "より | なので | であるから | だから | を用い | を利用 | を使 | から",
    "closing goal": "を示す | を示せば | を示したい",
    "closing pose": "を解く | を解い | という | を考え | を求め",
    "closing claim": "が成り立つ | が成立 | を得る | となる | が得られ | と書ける | がわかる | が分かる",
    "cue claim": "このとき | したがって | 従って | よって | ゆえに | それゆえ | すなわち | つまり | すると",
    "cue define": "次式で定義 | 次のように定義 | 以下で定義 | 以下のように定義",
    "cue where": "ただし | 但し | ここで",
    "each all": "任意の | すべての | 全ての | 各",
    "absurd": "矛盾",
    "copula": "を | は | が",
    "and": "と | かつ | および | また",
    "back": "最後の | 最初の | 一つ目の | 二つ目の",
    "otherwise": "そうでなければ | それ以外",
    "plain": """
        な | の | で | である | であり | に対して | に対し | について | に | ある | 有界 | 連続 | 可積分 | 列 | 値
        | 上の | 互いに | さらに | 点 | 重み | 変数 | 解答 | 解答例 | 解説 | 理解
    """,
    "restricts": """
        十分 | 最適 | 固有 | 直交 | 対称 | 線形 | 正規化 | マルチンゲール | 不偏 | 一様 | 解 | 無視 | 近似 | 置換
    """,
    "property complex": "複素 | 虚数",
    "property real": "実数 | 数 | 実数値",
    "property fixed": "定数 | 固定された",
    "property integer": "整数",
    "property natural": "自然数",
    "property count": "次元 | サンプル数 | サンプルサイズ | 反復数",
    "property positive": "正の | 正数 | 正 | 学習率 | ステップサイズ | 半径",
    "property nonnegative": "非負",
    "property vector": "ベクトル",
    "property matrix": "行列",
    "property unit": "単位",
    "property set": "集合",
    "property finite": "有限",
    "property nonempty": "空でない",
    "property function": "関数 | 写像",
    "property convex": "凸",
    "property concave": "凹",
    "property strongly_convex": "強凸",
    "property differentiable": "微分可能",
    "property smooth": "平滑 | 滑らか",
    "property lipschitz": "リプシッツ",
    "property increasing": "単調増加 | 非減少 | 単調非減少",
    "property decreasing": "単調減少 | 非増加 | 単調非増加",
    "property random": "確率変数",
    "property event": "事象",
    "property independent": "独立",
    "property iid": "独立同分布 | 独立同一分布",
    "property rademacher": "ラデマッハ変数 | ラデマッハ確率変数",
    "property bernoulli": "ベルヌーイ",
    "quantity mean": "平均 | 期待値",
    "quantity variance": "分散",
}
