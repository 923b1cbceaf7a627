using System.Collections.Generic;
using System.Linq;
using UnityEngine;

// Ejects the pieces of a Masked VAT. It gives each material of its renderer _Mask, _Clock and _Clip.
[RequireComponent(typeof(MeshRenderer))]
public class MaskedVat : MonoBehaviour {
    [System.Serializable] public class Piece { public float[] min, max; public bool anchor; public int lead_in; public int[] neighbors; }
    [System.Serializable] public class Baked { public int piece_count, frame_count; public float fps; public Piece[] pieces; }

    const int Widest = 1024;

    public TextAsset boundsJson;

    Baked baked;
    float[] starts;
    Texture2D mask;
    Material[] materials;

    // It never reads 0, which stands for a piece that has not moved.
    float Clock => Time.timeSinceLevelLoad + 1 + baked.frame_count / baked.fps;

    void Awake() {
        baked = JsonUtility.FromJson<Baked>(boundsJson.text);
        mask = new Texture2D(Mathf.Min(baked.piece_count, Widest), (baked.piece_count + Widest - 1) / Widest, TextureFormat.RFloat, false, true);
        starts = new float[mask.width * mask.height];
        materials = GetComponent<MeshRenderer>().materials;
        foreach (Material material in materials) {
            material.SetTexture("_Mask", mask);
            material.SetVector("_Clip", new Vector3(baked.piece_count, baked.frame_count, baked.fps));
        }
        Upload();
    }

    void Update() {
        foreach (Material material in materials) material.SetFloat("_Clock", Clock);
    }

    // Ejects the pieces whose boxes a sphere touches, and then all that are left with no path to an anchor.
    public void Eject(Vector3 worldPoint, float radius) {
        Vector3 point = transform.InverseTransformPoint(worldPoint);
        IEnumerable<int> all = Enumerable.Range(0, baked.piece_count);
        foreach (int i in all.Where(k => BoxOf(baked.pieces[k]).SqrDistance(point) <= radius * radius)) Release(i);
        List<int> queue = all.Where(k => baked.pieces[k].anchor && starts[k] == 0).ToList();
        HashSet<int> held = new HashSet<int>(queue);
        for (int next = 0; next < queue.Count; next++)
            queue.AddRange(baked.pieces[queue[next]].neighbors.Where(k => starts[k] == 0 && held.Add(k)).ToList());
        if (baked.pieces.Any(piece => piece.anchor))
            foreach (int i in all.Except(held)) Release(i);
        Upload();
    }

    static Bounds BoxOf(Piece piece) {
        Bounds box = new Bounds(new Vector3(piece.min[0], piece.min[1], piece.min[2]), Vector3.zero);
        box.Encapsulate(new Vector3(piece.max[0], piece.max[1], piece.max[2]));
        return box;
    }

    void Release(int i) {
        Piece piece = baked.pieces[i];
        if (starts[i] == 0 && !(piece.anchor && piece.lead_in == baked.frame_count - 1)) starts[i] = Clock - piece.lead_in / baked.fps;
    }

    void Upload() {
        mask.SetPixelData(starts, 0);
        mask.Apply(false);
    }
}
