"""Chinese phrases."""

WORDS = {
    "cue introduce": "设 | 给定 | 取 | 固定 | 考虑",
    "cue assume": "假设 | 假定 | 不妨设 | 只要",
    "cue case": "若 | 如果 | 当",
    "cue define": "令 | 记 | 定义 | 定义为 | 记作 | 记为",
    "cue claim": """
        则 | 那么 | 因此 | 所以 | 于是 | 从而 | 可得 | 得到 | 可知 | 我们有 | 故 | 即 | 有 | 易知 | 得 | 成立
    """,
    "cue reason": "因为 | 由于 | 根据 | 利用 | 由 | 注意到 | 代入 | 展开 | 整理 | 化简",
    "cue goal": "要证 | 欲证 | 只需 | 只需证",
    "cue pose": "希望 | 求解 | 需要 | 等于0 | 为0 | 为零 | 当且仅当 | 称为 | 目标 | 约束 | 方程",
    "cue where": "其中 | 这里 | 此处 | 式中",
    "with": "满足 | 使得 | 且满足",
    "each all": "对于任意 | 对任意 | 对于所有 | 对所有 | 任意 | 对任何 | 对每个 | 对于任何",
    "each": "对于",
    "absurd": "矛盾",
    "copula": "为 | 是 | 表示 | 均为 | 都是",
    "and": "和 | 与 | 且 | 并且 | 以及 | 及",
    "back": "最后一个 | 最后一步 | 第一个 | 第二个 | 第三个 | 上式中",
    "exists": "存在",
    "otherwise": "否则",
    "plain": """
        的 | 一个 | 个 | 一组 | 一列 | 某个 | 有界 | 连续 | 可积 | 序列 | 相互 | 上的 | 时 | 我们 | 都 | 均 | 点 | 权重
        | 变量 | 所有
    """,
    "restricts": """
        充分 | 足够 | 最优 | 特征值 | 特征向量 | 正交 | 对称 | 线性 | 归一化 | 鞅 | 无偏 | 均匀 | 对角 | 忽略 | 略去
        | 近似 | 无关
    """,
    "property complex": "复数 | 虚数 | 同余 | 取模",
    "property real": "实数 | 实值",
    "property fixed": "常数",
    "property integer": "整数",
    "property natural": "自然数",
    "property count": "维数 | 维度 | 样本数 | 样本量 | 迭代次数",
    "property positive": "正数 | 正的 | 正 | 步长 | 学习率 | 半径",
    "property nonnegative": "非负",
    "property vector": "向量",
    "property matrix": "矩阵",
    "property unit": "单位",
    "property set": "集合 | 集",
    "property finite": "有限",
    "property nonempty": "非空",
    "property function": "函数 | 映射",
    "property convex": "凸",
    "property concave": "凹",
    "property strongly_convex": "强凸",
    "property differentiable": "可微 | 可导",
    "property smooth": "光滑",
    "property lipschitz": "利普希茨",
    "property increasing": "单调递增 | 非减 | 单调不减",
    "property decreasing": "单调递减 | 非增 | 单调不增",
    "property random": "随机变量 | 随机",
    "property event": "事件",
    "property independent": "独立",
    "property iid": "独立同分布",
    "property centred": "零均值",
    "property bernoulli": "伯努利",
    "quantity mean": "均值为 | 期望为",
    "quantity variance": "方差为",
    "needs within": "取值于 | 属于",
}
