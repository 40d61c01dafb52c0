using Godot;

/// <summary>It takes a knock by a method of its own.</summary>
public partial class Card : Node2D
{
    public Vector2 Knocked { get; private set; }

    public void _heft_knock(Vector2 motion) => Knocked += motion;
}
