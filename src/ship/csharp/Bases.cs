// What a game's own classes are built on.
namespace Spar.Game {
  using global::System;
  using global::System.Collections.Generic;

  /// <summary>A copy of something in the game, which does not change as the game goes on.</summary>
  public abstract class GameValue {
    internal readonly Value data;

    internal GameValue(Value data) { this.data = data; }

    public Value ToValue() => data;
    /// <summary>As JSON.</summary>
    public override string ToString() => data.ToString();
  }

  /// <summary>Two are equal if their fields are.</summary>
  public abstract class GameRecord<T> : GameValue, IEquatable<T> where T : GameRecord<T> {
    internal GameRecord(SparFields fields) : base(fields.data) {}

    public bool Equals(T other) => (object)other != null && data.Equals(other.data);
    public override bool Equals(object other) => Equals(other as T);
    public override int GetHashCode() => data.GetHashCode();
    public static bool operator ==(GameRecord<T> a, GameRecord<T> b) => Equals(a, b);
    public static bool operator !=(GameRecord<T> a, GameRecord<T> b) => !Equals(a, b);
  }

  public abstract class GameRow<TId> : GameValue where TId : struct {
    internal GameRow(TId row, Value data) : base(data) { Row = row; }

    public TId Row { get; }
  }

  public abstract class GameEntity<T> : GameValue where T : GameEntity<T> {
    internal GameEntity(Value data, string idKey) : base(data) { Ref = SparCodec.ReadRef<T>(data, idKey); }

    public Ref<T> Ref { get; }
    public static implicit operator Ref<T>(GameEntity<T> entity) => entity?.Ref;
  }

  /// <summary>An entity by its id, such as `Fighter#2`.</summary>
  public sealed class Ref<T> : IEquatable<Ref<T>> {
    public Ref(string id) { Id = SparCodec.Given(id, nameof(id)); }

    public string Id { get; }

    public bool Equals(Ref<T> other) => (object)other != null && Id == other.Id;
    public override bool Equals(object other) => Equals(other as Ref<T>);
    public override int GetHashCode() => Id.GetHashCode();
    public override string ToString() => Id;
    public static bool operator ==(Ref<T> a, Ref<T> b) => Equals(a, b);
    public static bool operator !=(Ref<T> a, Ref<T> b) => !Equals(a, b);
  }

  /// <summary>What a rule takes for a `fraction`: an int, a decimal, or an exact ratio such as a third.</summary>
  public struct SparFraction {
    readonly Value given;

    SparFraction(Value given) { this.given = given; }
    public SparFraction(long numerator, long denominator) : this(Ratio(numerator, denominator)) {}

    public static implicit operator SparFraction(int value) => new SparFraction((Value)value);
    public static implicit operator SparFraction(decimal value) => new SparFraction((Value)value);
    public static implicit operator Value(SparFraction fraction) => fraction.given ?? 0;

    static Value Ratio(long numerator, long denominator) =>
        SparJson.Digits(denominator < 0 ? -numerator : numerator) + "/" + SparJson.Digits(global::System.Math.Abs(denominator));
  }

  /// <summary>Where to start. A parameter that is not set reads as null, and keeps its default.</summary>
  public abstract class Scenario {
    internal readonly string name;
    readonly Dictionary<string, Value> given = new Dictionary<string, Value>();

    internal Scenario(string name) { this.name = name; }

    public override string ToString() => name;

    internal Value Parameters() => SparCodec.WriteMap(given, key => key, value => value);
    internal Value parameter(string key) => given.ContainsKey(key) ? given[key] : Value.Null;

    internal void give(string key, Value value, bool mayBeNone) {
      if (value.IsNull && !mayBeNone) given.Remove(key);
      else given[key] = value;
    }
  }
}
