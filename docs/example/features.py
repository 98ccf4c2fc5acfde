"""Features of daily sales. One of them reads the future."""


def add_features(df):
    df["change"] = df["sales"].diff()
    df["trend"] = df["sales"].rolling(5, center=True).mean()
    return df
