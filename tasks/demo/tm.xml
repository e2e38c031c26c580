<?xml version="1.0" encoding="UTF-8"?>
<tm>
<entry id="1" headword="近く">
  <sense id="1-1">
    <jexpression>図書館の近くに下宿する</jexpression>
    <eexpression>to lodge near the library</eexpression>
  </sense>
  <sense id="1-2">
    <jexpression>港の近くの倉庫</jexpression>
    <eexpression>a warehouse not far from the harbor</eexpression>
  </sense>
  <sense id="1-3">
    <jexpression>火口の近くは立ち入り禁止だ</jexpression>
    <eexpression>No one is allowed in the vicinity of the crater.</eexpression>
  </sense>
  <sense id="1-4">
    <jexpression>近くの八百屋で大根を買う</jexpression>
    <eexpression>to buy a radish at a nearby greengrocer's</eexpression>
  </sense>
  <sense id="1-5">
    <jexpression>すぐ近くに温泉が湧いている</jexpression>
    <eexpression>There is a hot spring close by.</eexpression>
  </sense>
  <sense id="1-6">
    <jexpression>近く新しい支店を開く</jexpression>
    <eexpression>to open a new branch soon</eexpression>
    <jexample>当行は近く新しい支店を開く予定です</jexample>
  </sense>
  <sense id="1-7">
    <jexpression>審査の結果は近く通知される</jexpression>
    <eexpression>You will be notified of the decision shortly.</eexpression>
  </sense>
  <sense id="1-8">
    <jexpression>〜(人)と近く面会する</jexpression>
    <eexpression>to meet 〜(人) in the near future</eexpression>
  </sense>
  <sense id="1-9">
    <jexpression>バスを四十分近く待った</jexpression>
    <eexpression>I waited almost forty minutes for the bus.</eexpression>
  </sense>
  <sense id="1-10">
    <jexpression>八百人近くの観客</jexpression>
    <eexpression>an audience of nearly eight hundred</eexpression>
  </sense>
  <sense id="1-11">
    <jexpression>収入の三割近くを家賃に充てる</jexpression>
    <eexpression>to spend just under thirty percent of one's income on rent</eexpression>
  </sense>
</entry>
<entry id="2" headword="声">
  <sense id="2-1">
    <jexpression>かすれた声で答える</jexpression>
    <eexpression>to answer in a hoarse voice</eexpression>
  </sense>
  <sense id="2-2">
    <jexpression>〜(人)の声を覚えている</jexpression>
    <eexpression>to remember 〜(人)'s voice</eexpression>
  </sense>
  <sense id="2-3">
    <jexpression>ひばりの声が野に響く</jexpression>
    <eexpression>The song of a skylark rings over the fields.</eexpression>
  </sense>
  <sense id="2-4">
    <jexpression>山奥で鹿の声を聞く</jexpression>
    <eexpression>to hear the cry of a deer deep in the mountains</eexpression>
  </sense>
  <sense id="2-5">
    <jexpression>利用者の声を募る</jexpression>
    <eexpression>to ask users for their opinions</eexpression>
  </sense>
  <sense id="2-6">
    <jexpression>現場の声を計画に生かす</jexpression>
    <eexpression>to draw on the views of frontline staff in a plan</eexpression>
  </sense>
  <sense id="2-7">
    <jexpression>校則の見直しを求める声</jexpression>
    <eexpression>calls for a review of the school rules</eexpression>
    <jexample>生徒の間で校則の見直しを求める声が広がった</jexample>
  </sense>
  <sense id="2-8">
    <jexpression>運賃の値下げを望む声が強い</jexpression>
    <eexpression>There are strong demands for lower fares.</eexpression>
  </sense>
  <sense id="2-9">
    <jexpression>隣の席の〜(人)に声をかける</jexpression>
    <eexpression>to speak to 〜(人) in the next seat</eexpression>
  </sense>
  <sense id="2-10">
    <jexpression>通りの向こうから声をかけられた</jexpression>
    <eexpression>Someone called out to me from across the street.</eexpression>
  </sense>
  <sense id="2-11">
    <jexpression>仲間に声をかけて花見をする</jexpression>
    <eexpression>to invite friends to a cherry-blossom party</eexpression>
  </sense>
  <sense id="2-12">
    <jexpression>不当な扱いに声を上げる</jexpression>
    <eexpression>to speak up against unfair treatment</eexpression>
  </sense>
</entry>
<entry id="3" headword="手">
  <sense id="3-1">
    <jexpression>かじかんだ手をこする</jexpression>
    <eexpression>to rub one's numb hands</eexpression>
  </sense>
  <sense id="3-2">
    <jexpression>〜(人)の手をそっと握る</jexpression>
    <eexpression>to hold 〜(人)'s hand gently</eexpression>
  </sense>
  <sense id="3-3">
    <jexpression>荷造りに〜(人)の手を借りる</jexpression>
    <eexpression>to get 〜(人)'s help with the packing</eexpression>
  </sense>
  <sense id="3-4">
    <jexpression>厨房の手が足りない</jexpression>
    <eexpression>The kitchen is short of staff.</eexpression>
    <jexample>週末の夜は厨房の手が足りない</jexample>
  </sense>
  <sense id="3-5">
    <jexpression>ほかの手を試す</jexpression>
    <eexpression>to try another way</eexpression>
  </sense>
  <sense id="3-6">
    <jexpression>残された手は一つしかない</jexpression>
    <eexpression>Only one option is left.</eexpression>
  </sense>
  <sense id="3-7">
    <jexpression>将棋で次の手を読む</jexpression>
    <eexpression>to anticipate the next move in shogi</eexpression>
  </sense>
  <sense id="3-8">
    <jexpression>水不足に備えて手を打つ</jexpression>
    <eexpression>to take measures against a water shortage</eexpression>
  </sense>
  <sense id="3-9">
    <jexpression>古い地図を手に入れる</jexpression>
    <eexpression>to obtain an old map</eexpression>
  </sense>
  <sense id="3-10">
    <jexpression>初日の切符が手に入った</jexpression>
    <eexpression>I got a ticket for the opening day.</eexpression>
  </sense>
  <sense id="3-11">
    <jexpression>手のかかる煮込み料理</jexpression>
    <eexpression>a stew that takes a lot of work</eexpression>
  </sense>
  <sense id="3-12">
    <jexpression>共同開発から手を引く</jexpression>
    <eexpression>to withdraw from a joint development project</eexpression>
  </sense>
</entry>
<entry id="4" headword="出す">
  <sense id="4-1">
    <jexpression>押し入れから毛布を出す</jexpression>
    <eexpression>to take a blanket out of the closet</eexpression>
  </sense>
  <sense id="4-2">
    <jexpression>ポケットから鍵を出した</jexpression>
    <eexpression>He pulled a key out of his pocket.</eexpression>
  </sense>
  <sense id="4-3">
    <jexpression>市役所に転居届を出す</jexpression>
    <eexpression>to submit a change-of-address form to the city office</eexpression>
  </sense>
  <sense id="4-4">
    <jexpression>感想文を先生に出す</jexpression>
    <eexpression>to hand in a book report to the teacher</eexpression>
    <jexample>夏休み明けに感想文を先生に出す</jexample>
  </sense>
  <sense id="4-5">
    <jexpression>〜(人)に礼状を出す</jexpression>
    <eexpression>to send 〜(人) a thank-you letter</eexpression>
  </sense>
  <sense id="4-6">
    <jexpression>沿岸部に津波注意報が出された</jexpression>
    <eexpression>A tsunami advisory was issued for the coast.</eexpression>
  </sense>
  <sense id="4-7">
    <jexpression>初めての句集を出す</jexpression>
    <eexpression>to publish one's first collection of haiku</eexpression>
  </sense>
  <sense id="4-8">
    <jexpression>〜(人)に冷たい麦茶を出す</jexpression>
    <eexpression>to serve 〜(人) cold barley tea</eexpression>
  </sense>
  <sense id="4-9">
    <jexpression>短い期間で成果を出す</jexpression>
    <eexpression>to produce results in a short time</eexpression>
  </sense>
  <sense id="4-10">
    <jexpression>話し合って結論を出す</jexpression>
    <eexpression>to reach a conclusion through discussion</eexpression>
  </sense>
  <sense id="4-11">
    <jexpression>修理代は大家が出してくれた</jexpression>
    <eexpression>The landlord paid for the repairs.</eexpression>
  </sense>
  <sense id="4-12">
    <jexpression>収集日の朝に空き缶を出す</jexpression>
    <eexpression>to put out empty cans on the morning of collection day</eexpression>
  </sense>
</entry>
<entry id="5" headword="守る">
  <sense id="5-1">
    <jexpression>苗を霜から守る</jexpression>
    <eexpression>to protect seedlings from frost</eexpression>
  </sense>
  <sense id="5-2">
    <jexpression>少ない兵で砦を守る</jexpression>
    <eexpression>to defend a fort with few soldiers</eexpression>
  </sense>
  <sense id="5-3">
    <jexpression>二頭の犬が屋敷を守っている</jexpression>
    <eexpression>Two dogs guard the mansion.</eexpression>
  </sense>
  <sense id="5-4">
    <jexpression>〜(人)と交わした約束を守る</jexpression>
    <eexpression>to keep a promise made to 〜(人)</eexpression>
  </sense>
  <sense id="5-5">
    <jexpression>休戦の取り決めは守られた</jexpression>
    <eexpression>The truce was honored.</eexpression>
  </sense>
  <sense id="5-6">
    <jexpression>寮の規則を守らない学生</jexpression>
    <eexpression>a student who does not obey the dormitory rules</eexpression>
  </sense>
  <sense id="5-7">
    <jexpression>薬剤師の指示を守る</jexpression>
    <eexpression>to follow the pharmacist's instructions</eexpression>
    <jexample>薬剤師の指示を守って食後に服用する</jexample>
  </sense>
  <sense id="5-8">
    <jexpression>国の排水基準を守る</jexpression>
    <eexpression>to comply with national wastewater standards</eexpression>
  </sense>
  <sense id="5-9">
    <jexpression>宿場町の景観を守る</jexpression>
    <eexpression>to preserve the townscape of an old post town</eexpression>
  </sense>
  <sense id="5-10">
    <jexpression>開幕から首位の座を守る</jexpression>
    <eexpression>to hold on to first place from the start of the season</eexpression>
  </sense>
  <sense id="5-11">
    <jexpression>草野球で二塁を守る</jexpression>
    <eexpression>to play second base in a sandlot game</eexpression>
  </sense>
</entry>
<entry id="6" headword="取る">
  <sense id="6-1">
    <jexpression>床に落ちた鉛筆を取る</jexpression>
    <eexpression>to pick up a pencil from the floor</eexpression>
  </sense>
  <sense id="6-2">
    <jexpression>午後から半日の休みを取る</jexpression>
    <eexpression>to take the afternoon off</eexpression>
  </sense>
  <sense id="6-3">
    <jexpression>調理師の免許を取る</jexpression>
    <eexpression>to get a cook's license</eexpression>
  </sense>
  <sense id="6-4">
    <jexpression>撮影の許可を〜(人)から取る</jexpression>
    <eexpression>to obtain permission to film from 〜(人)</eexpression>
  </sense>
  <sense id="6-5">
    <jexpression>写生大会で金賞を取った</jexpression>
    <eexpression>She won the gold prize in the sketching contest.</eexpression>
  </sense>
  <sense id="6-6">
    <jexpression>魚の小骨を取る</jexpression>
    <eexpression>to remove the small bones from a fish</eexpression>
    <jexample>毛抜きで魚の小骨を一本ずつ取る</jexample>
  </sense>
  <sense id="6-7">
    <jexpression>玄関でマフラーを取る</jexpression>
    <eexpression>to take off one's scarf at the door</eexpression>
  </sense>
  <sense id="6-8">
    <jexpression>窓側の席を取っておく</jexpression>
    <eexpression>to reserve a window seat</eexpression>
  </sense>
  <sense id="6-9">
    <jexpression>湖畔に宿を取る</jexpression>
    <eexpression>to book a room by the lake</eexpression>
  </sense>
  <sense id="6-10">
    <jexpression>〜(人)と無線で連絡を取る</jexpression>
    <eexpression>to contact 〜(人) by radio</eexpression>
  </sense>
  <sense id="6-11">
    <jexpression>うちの猫も年を取った</jexpression>
    <eexpression>Our cat has grown old too.</eexpression>
  </sense>
  <sense id="6-12">
    <jexpression>配達に手数料を取る</jexpression>
    <eexpression>to charge a fee for delivery</eexpression>
  </sense>
</entry>
</tm>
